// Carries and a tag in one 64-bit word. Alone they add a quarter to a pass's traffic, so they go in pairs
// where they can.
#pragma once

#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

// In a pair, each half is a carry of 31 bits above one bit of the tag. A carry that goes alone has 62 bits,
// and the tag at the bottom of its high half.
class CarryMessage {
 public:
  static constexpr unsigned kTags = 4;

  // At the most bits that a length takes, this is 5 standard deviations of a carry at 8M words, and 3.5 at
  // 36M.
  static constexpr int kLimit = 1 << 30;

  // Stands for carries that do not fit, and have gone another way.
  static constexpr int kElsewhere = -kLimit;

  // Whether all lie from −kLimit to before kLimit, and the first cannot be taken for kElsewhere.
  template <int Count>
  static DEVICE bool allFit(const long long (&carries)[Count]) {
    unsigned highBits = 0;
    unsigned lowBits = 0;
    UNROLL for (const long long carry : carries) {
      const auto raised = static_cast<unsigned long long>(carry + kLimit);
      highBits |= highHalf(raised);
      lowBits |= lowHalf(raised);
    }
    return (highBits | lowBits >> 31) == 0 && static_cast<int>(carries[0]) != kElsewhere;
  }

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

  static DEVICE long long packAlone(long long carry, unsigned tag) {
    const auto bits = static_cast<unsigned long long>(carry);
    return static_cast<long long>(highHalf(bits) * kTags + tag) << 32 | lowHalf(bits);
  }

  static DEVICE long long alone(long long message) {
    return message >> 34 << 32 | static_cast<unsigned>(message);
  }

  static DEVICE long long wrongTagBitsAlone(long long message, unsigned tag) {
    return (static_cast<unsigned>(message >> 32) ^ tag) % kTags;
  }
};

}  // namespace culehmer::kernels
