// The hashes and checksums that files and results are defined by.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace culehmer {

// Those of PrimeNet's proofs and certificates. Each returns the digest's bytes.
std::string sha3(std::string_view bytes);  // SHA3-256
std::string md5(std::string_view bytes);

// It ends each of our saved files. CUDALucas's CRC-32: polynomial 0x04C11DB7, high bit first, starting from
// 0, with no final inversion.
std::uint32_t checkpointChecksum(std::string_view bytes);

// The next two are in PRPLL's and gpuowl's files.
// The CRC-32 of zlib and Ethernet, which is not that of our own checkpoints.
std::uint32_t zlibCrc32(std::string_view bytes);

// Unkeyed BLAKE2b (RFC 7693) with a digest of 8 bytes, read as a number with the lowest byte first.
std::uint64_t blake2b64(std::string_view bytes);

// Two lower-case digits a byte.
std::string inHex(std::string_view bytes);

}  // namespace culehmer
