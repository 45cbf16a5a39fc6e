// Two carries and a tag in one 64-bit word. Sent whole, carries would add a quarter to a pass's traffic.
#pragma once

#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

// Each half is a carry of 31 bits above one bit of the tag.
class CarryMessage {
 public:
  static constexpr unsigned kTags = 4;

  // At the most bits that a length takes, this is 5 standard deviations of a carry at 8M words, and 3.5 at
  // 36M.
  static constexpr int kLimit = 1 << 30;

  // Stands for carries that do not fit, and have gone another way.
  static constexpr int kElsewhere = -kLimit;

  static DEVICE bool fits(long long carry) { return -kLimit < carry && carry < kLimit; }

  static DEVICE long long pack(long long first, long long second, unsigned tag) {
    const unsigned low = static_cast<unsigned>(first) << 1 | tag % 2;
    const unsigned high = static_cast<unsigned>(second) << 1 | tag / 2;
    return static_cast<long long>(high) << 32 | low;
  }

  static DEVICE int first(long long message) { return static_cast<int>(message) >> 1; }
  static DEVICE int second(long long message) { return static_cast<int>(message >> 33); }

  // 0 if the message has this tag.
  static DEVICE long long wrongTagBits(long long message, unsigned tag) {
    return (message ^ pack(0, 0, tag)) & pack(0, 0, kTags - 1);
  }
};

}  // namespace culehmer::kernels
