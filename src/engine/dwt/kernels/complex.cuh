// Complex arithmetic, in either precision.
#pragma once

#include "engine/dwt/kernels/types.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

template <class Real>
DEVICE ComplexOf<Real> operator+(ComplexOf<Real> a, ComplexOf<Real> b) {
  return {a.re + b.re, a.im + b.im};
}

template <class Real>
DEVICE ComplexOf<Real> operator-(ComplexOf<Real> a, ComplexOf<Real> b) {
  return {a.re - b.re, a.im - b.im};
}

template <class Real>
DEVICE ComplexOf<Real> operator*(ComplexOf<Real> a, Real b) {
  return {a.re * b, a.im * b};
}

template <class Real>
DEVICE ComplexOf<Real> operator*(ComplexOf<Real> a, ComplexOf<Real> b) {
  return {fma(a.re, b.re, -a.im * b.im), fma(a.re, b.im, a.im * b.re)};
}

// a · b + c.
template <class Real>
DEVICE ComplexOf<Real> multiplyAdd(ComplexOf<Real> a, ComplexOf<Real> b, ComplexOf<Real> c) {
  return {fma(a.re, b.re, fma(-a.im, b.im, c.re)), fma(a.re, b.im, fma(a.im, b.re, c.im))};
}

template <class Real>
DEVICE ComplexOf<Real> conjugate(ComplexOf<Real> a) {
  return {a.re, -a.im};
}

template <class Real>
DEVICE ComplexOf<Real> square(ComplexOf<Real> a) {
  return {fma(a.re, a.re, -a.im * a.im), (a.re + a.re) * a.im};
}

// a² − t.
template <class Real>
DEVICE ComplexOf<Real> squareMinus(ComplexOf<Real> a, ComplexOf<Real> t) {
  return {fma(a.re, a.re, fma(-a.im, a.im, -t.re)), fma(a.re + a.re, a.im, -t.im)};
}

// root · (1 + nudge). For a small nudge this has one rounding, where a product of two roots has three.
template <class Real>
DEVICE ComplexOf<Real> nudged(ComplexOf<Real> root, ComplexOf<Real> nudge) {
  return root + root * nudge;
}

// z + 1/4.
template <class Real>
DEVICE ComplexOf<Real> plusQuarter(ComplexOf<Real> z) {
  return {z.re + Real{0.25}, z.im};
}

}  // namespace culehmer::kernels
