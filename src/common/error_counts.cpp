#include "common/error_counts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace culehmer {
namespace {

struct Field {
  std::uint32_t ErrorCounts::* count;
  int lowestBit;
  std::uint32_t largest;
};

// The lowest bits are where Prime95 counted squarings whose sums did not agree.
constexpr std::array<Field, 6> kFields = {{{&ErrorCounts::checksum, 0, 15},
                                           {&ErrorCounts::jacobi, 4, 15},
                                           {&ErrorCounts::roundOff, 8, 63},
                                           {&ErrorCounts::notANumber, 16, 15},
                                           {&ErrorCounts::gerbicz, 20, 15},
                                           {&ErrorCounts::repeated, 24, 63}}};
constexpr std::uint32_t kBecameZero = 1U << 14;

}  // namespace

std::string ErrorCounts::asSuffix() const {
  return faults() == 0 ? "" : fmt::format(", faults = {}", faults());
}

std::string ErrorCounts::meaning() const {
  if (faults() == 0) return {};
  return fmt::format("Each fault was caught before it reached the result, {}.",
                     blamesHardware() ? "but sound hardware makes none; check the card's cooling and clocks, "
                                        "and run -memtest"
                                      : "and came from too short an FFT length; the card is not to blame");
}

std::uint32_t ErrorCounts::code() const {
  std::uint32_t bits = becameZero ? kBecameZero : 0;
  for (const Field& field : kFields) bits |= std::min(this->*field.count, field.largest) << field.lowestBit;
  return bits;
}

ErrorCounts ErrorCounts::fromCode(std::uint32_t code) {
  ErrorCounts counts{.becameZero = (code & kBecameZero) != 0};
  for (const Field& field : kFields) counts.*field.count = (code >> field.lowestBit) & field.largest;
  return counts;
}

}  // namespace culehmer
