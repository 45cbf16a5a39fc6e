// The CRC that ends each of our saved files.
#pragma once

#include <cstdint>
#include <string_view>

namespace culehmer {

// CUDALucas's CRC-32: polynomial 0x04C11DB7, high bit first, starting from 0, with no final inversion.
std::uint32_t checkpointChecksum(std::string_view bytes);

}  // namespace culehmer
