// The product of two real sequences, taken in the spectrum of their packed form.
//
// N reals are transformed as n = N/2 complex numbers, which ties frequency k to its mirror n − k. With
// a = Z(k), b = conj Z(n − k) and w = exp(−2πik/n), a square has a² − t and b² − t there, where
// t = (1 + w)/4 · (a − b)².
#pragma once

#include "engine/dwt/kernels/complex.cuh"

namespace culehmer::kernels {

// (1 + w)/4, from w/4.
DEVICE Complex mirrorFactor(Complex quarterRoot) { return {quarterRoot.re + 0.25, quarterRoot.im}; }

DEVICE Complex squareMinus(Complex a, Complex t) {
  return {fma(a.re, a.re, fma(-a.im, a.im, -t.re)), fma(a.re + a.re, a.im, -t.im)};
}

DEVICE void squarePair(Complex& a, Complex& b, Complex factor) {
  const Complex t = factor * square(a - b);
  a = squareMinus(a, t);
  b = squareMinus(b, t);
}

DEVICE void multiplyPair(Complex& a, Complex& b, Complex otherA, Complex otherB, Complex factor) {
  const Complex t = factor * ((a - b) * (otherA - otherB));
  a = a * otherA - t;
  b = b * otherB - t;
}

}  // namespace culehmer::kernels
