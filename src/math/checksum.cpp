#include "math/checksum.h"

#include <cstring>

namespace culehmer {

std::uint32_t checksumOfBytes(std::string_view bytes) {
  std::uint64_t sum = 0;
  for (std::uint32_t word = 0; bytes.size() >= sizeof word; bytes.remove_suffix(sizeof word)) {
    std::memcpy(&word, &bytes[bytes.size() - sizeof word], sizeof word);
    sum = (sum << 32 | word) % kChecksumModulus;
  }
  return static_cast<std::uint32_t>(sum);
}

}  // namespace culehmer
