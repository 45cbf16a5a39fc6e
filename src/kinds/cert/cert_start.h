// M<p>.cert: the value that PrimeNet has chosen for a certification to start from.
#pragma once

#include <cstdint>
#include <filesystem>

#include "math/prp_sequence.h"

namespace culehmer {

// Throws InputError.
PrpTerm readCertStart(const std::filesystem::path& folder, std::uint64_t exponent);

}  // namespace culehmer
