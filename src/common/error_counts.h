// The faults that a test has recovered from. PrimeNet judges by them how far to trust a result.
#pragma once

#include <cstdint>
#include <string>

namespace culehmer {

struct ErrorCounts {
  std::uint32_t jacobi = 0;
  std::uint32_t roundOff = 0;
  std::uint32_t notANumber = 0;
  std::uint32_t repeated = 0;  // faults that came again exactly on a retry, so the hardware is not to blame
  bool becameZero = false;
  std::uint32_t gerbicz = 0;
  std::uint32_t checksum = 0;

  // Of all kinds. One that was repeated counts once.
  [[nodiscard]] std::uint32_t faults() const {
    return jacobi + roundOff + notANumber + (becameZero ? 1 : 0) + gerbicz + checksum;
  }

  // A fault that repeats exactly only shows that a length was too short. Any other is the hardware's.
  [[nodiscard]] bool blamesHardware() const { return faults() > repeated; }

  // ", faults = 2", to end a line with; nothing if there were none.
  [[nodiscard]] std::string asSuffix() const;

  // What they mean for the result and for the card; nothing if there were none.
  [[nodiscard]] std::string meaning() const;

  // PrimeNet's `error-code`, in which each count stops at the most that its bits can hold.
  [[nodiscard]] std::uint32_t code() const;
  static ErrorCounts fromCode(std::uint32_t code);

  bool operator==(const ErrorCounts&) const = default;
};

}  // namespace culehmer
