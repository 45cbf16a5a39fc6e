// The product of two real sequences, taken in the spectrum of their packed form.
//
// N reals are transformed as n = N/2 complex numbers z, which ties each frequency k to its mirror. With a the
// transform of z at k, b that of conj z, which is conj Z(n − k), and w the k-th power of the transform's
// root, a square has a² − t and b² − t there, where t = (1 + w)/4 · (a − b)². That holds in any field.
#pragma once

#include "engine/dwt/kernels/complex.cuh"

namespace culehmer::kernels {

// `factor` is (1 + w)/4.
template <class Point>
DEVICE void squarePair(Point& a, Point& b, Point factor) {
  const Point t = factor * square(a - b);
  a = squareMinus(a, t);
  b = squareMinus(b, t);
}

template <class Point>
DEVICE void multiplyPair(Point& a, Point& b, Point otherA, Point otherB, Point factor) {
  const Point t = factor * ((a - b) * (otherA - otherB));
  a = a * otherA - t;
  b = b * otherB - t;
}

}  // namespace culehmer::kernels
