// The checksums in PRPLL's and gpuowl's files. Nettle has neither.
#pragma once

#include <cstdint>
#include <string_view>

namespace culehmer {

// The CRC-32 of zlib and Ethernet, which is not that of our own checkpoints.
std::uint32_t zlibCrc32(std::string_view bytes);

// Unkeyed BLAKE2b (RFC 7693) with a digest of 8 bytes, read as a number with the lowest byte first.
std::uint64_t blake2b64(std::string_view bytes);

}  // namespace culehmer
