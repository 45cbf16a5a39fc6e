#include "common/io/crc.h"

#include <array>

namespace culehmer {
namespace {

// Table k holds the remainder of a byte that k zero bytes follow, so that eight bytes go in one step.
constexpr auto kRemainders = [] {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte << 24;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder << 1) ^ ((remainder >> 31) * 0x04C11DB7U);
      table[byte] = remainder;
    }
  }
  return tables;
}();

}  // namespace

std::uint32_t checkpointChecksum(std::string_view bytes) {
  std::uint32_t remainder = 0;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    std::uint32_t next = 0;
    for (std::size_t i = 0; i < 8; ++i, remainder <<= 8) {
      next ^= kRemainders[7 - i][(remainder >> 24) ^ static_cast<std::uint8_t>(bytes[i])];
    }
    remainder = next;
  }
  for (const char byte : bytes) {
    remainder = (remainder << 8) ^ kRemainders[0][(remainder >> 24) ^ static_cast<std::uint8_t>(byte)];
  }
  return remainder;
}

}  // namespace culehmer
