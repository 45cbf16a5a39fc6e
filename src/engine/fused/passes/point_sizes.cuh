// In double precision, a point's size tells which pass stored it: see EarlyLoads. The tables scale the points
// by powers of 2, which changes no rounding.
//
//   the column pass stores parts that are 0, or far larger than 2 in size
//   the row pass stores parts that are smaller than 2, and nearly always larger than 2^−511
#pragma once

namespace culehmer::kernels {

enum class Pass : unsigned char { kColumn, kRow };

// The powers of 2 in the tiles' weights and in the rows' twists, which come before and after the square.
inline constexpr int kWeightScale = 960;
inline constexpr int kTwistScale = -690;
inline constexpr int kProductScale = 2 * (kWeightScale + kTwistScale) + kTwistScale;

// Unscaled, a weighted point is under 2^33, and a transform of either pass adds up at most 2^13 of them.
inline constexpr int kLineBits = 13;
inline constexpr int kLongestLine = 1 << kLineBits;
inline constexpr int kColumnOutputBits = 33 + kLineBits;
inline constexpr int kRowOutputBits = 2 * (kColumnOutputBits + kLineBits + 1) + kLineBits;
static_assert(kWeightScale + kColumnOutputBits < 1010, "leaves the small DFTs room to work");
static_assert(kProductScale + kRowOutputBits <= 0);

// Looks at the top two bits of the exponents of some doubles.
class PointSizes {
 public:
  constexpr void note(int highHalf) {
    inAll_ &= highHalf;
    inAny_ |= highHalf;
  }

  // A 0 could be from either pass, and so gives false. To be mistaken for the row pass's, a sum in the column
  // pass would have to shrink by 2^959 and yet not vanish.
  [[nodiscard]] constexpr bool areSurelyFrom(Pass pass) const {
    if (pass == Pass::kColumn) return (inAll_ & kTopBit) != 0;
    return ((inAll_ & kSecondBit) | (inAny_ & kTopBit)) == kSecondBit;
  }

 private:
  static constexpr int kTopBit = 1 << 30;     // is set from 2 up
  static constexpr int kSecondBit = 1 << 29;  // below 2, is set from 2^−511 up

  int inAll_ = ~0;
  int inAny_ = 0;
};

}  // namespace culehmer::kernels
