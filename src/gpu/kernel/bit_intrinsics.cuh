// Single instructions that work on the bits of numbers. Only intrinsics.cuh includes this.
#pragma once

namespace culehmer::kernels {

DEVICE long long bitsOf(double value) { return __double_as_longlong(value); }
DEVICE int bitsOf(float value) { return __float_as_int(value); }
DEVICE float floatFromBits(int bits) { return __int_as_float(bits); }

DEVICE int highHalf(double value) { return __double2hiint(value); }
DEVICE double withHighHalf(double value, int high) { return __hiloint2double(high, __double2loint(value)); }

// By one integer addition, so both the value and the result must be normal numbers.
DEVICE double timesPowerOfTwo(double value, int power) {
  return withHighHalf(value, highHalf(value) + power * (1 << 20));
}

DEVICE float timesPowerOfTwo(float value, int power) {
  return floatFromBits(bitsOf(value) + power * (1 << 23));
}

// Of the bits of two floats, or the high halves of two doubles, those that stand for more, without the sign.
// Read as floats they keep their order, which makes this one instruction.
DEVICE int largerMagnitude(int a, int b) {
  return bitsOf(fmaxf(fabsf(floatFromBits(a)), fabsf(floatFromBits(b))));
}

// 1 if a < b, or else 0. Both are below 2^31. It is spelt out so that the compiler does not shift a second
// time where it needs the negative.
DEVICE int isBelow(unsigned a, unsigned b) {
  int bit;
  asm("shr.u32 %0, %1, 31;" : "=r"(bit) : "r"(a - b));
  return bit;
}

// The same by Hopper's one instruction that clamps a sum.
DEVICE int isBelowByClamp(unsigned a, unsigned b) {
#if __CUDA_ARCH__ == 900
  int bit;
  asm("{.reg .s32 sum; add.s32 sum, %1, %2; min.s32.relu %0, sum, 1;}"
      : "=r"(bit)
      : "r"(-static_cast<int>(a)), "r"(b));
  return bit;
#else
  return isBelow(a, b);
#endif
}

// The low `bits` bits as a signed number.
DEVICE int signExtend(int value, int bits) {
#if __CUDA_ARCH__ >= 700
  asm("szext.clamp.s32 %0, %0, %1;" : "+r"(value) : "r"(bits));
  return value;
#else
  return value << (32 - bits) >> (32 - bits);
#endif
}

// The rest are spelt out, since the compiler otherwise turns 32-bit work on the halves into 64-bit work.

DEVICE unsigned lowHalf(unsigned long long value) {
  unsigned low;
  asm("mov.b64 {%0, _}, %1;" : "=r"(low) : "l"(value));
  return low;
}

DEVICE unsigned highHalf(unsigned long long value) {
  unsigned high;
  asm("mov.b64 {_, %0}, %1;" : "=r"(high) : "l"(value));
  return high;
}

// `high` shifted up by 0 to 31 bits, with the top bits of `low` coming in.
DEVICE unsigned shiftInto(unsigned high, unsigned low, int bits) { return __funnelshift_l(low, high, bits); }

// The high 16 bits of `a` as a signed number, times a byte, plus c.
DEVICE int multiplyAddHighShort(int a, unsigned byte, int c) {
#if __CUDA_ARCH__ >= 610
  asm("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(c) : "r"(a), "r"(byte << 8));
  return c;
#else
  return (a >> 16) * static_cast<int>(byte) + c;
#endif
}

DEVICE unsigned long long multiplyWide(int a, int b) {
  unsigned long long product;
  asm("mul.wide.s32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
}

// Both give a · b + c modulo 2^64. The assembler joins the two halves into one instruction, where it would
// often split a mad.wide into three.
DEVICE unsigned long long multiplyAddWide(int a, int b, unsigned long long c) {
  asm("{.reg .u32 l, h; mov.b64 {l, h}, %0; mad.lo.cc.s32 l, %1, %2, l; madc.hi.s32 h, %1, %2, h; mov.b64 "
      "%0, {l, h};}"
      : "+l"(c)
      : "r"(a), "r"(b));
  return c;
}

DEVICE unsigned long long multiplyAddWide(unsigned a, unsigned b, unsigned long long c) {
  asm("{.reg .u32 l, h; mov.b64 {l, h}, %0; mad.lo.cc.u32 l, %1, %2, l; madc.hi.u32 h, %1, %2, h; mov.b64 "
      "%0, {l, h};}"
      : "+l"(c)
      : "r"(a), "r"(b));
  return c;
}

}  // namespace culehmer::kernels
