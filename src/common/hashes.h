// The hashes that PrimeNet's proofs and certificates are defined by.
#pragma once

#include <string>
#include <string_view>

namespace culehmer {

// Each returns the digest's bytes.
std::string sha3(std::string_view bytes);  // SHA3-256
std::string md5(std::string_view bytes);

// Two lower-case digits a byte.
std::string inHex(std::string_view bytes);

}  // namespace culehmer
