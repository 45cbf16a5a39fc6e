// Complex arithmetic.
#pragma once

#include "engine/dwt/kernels/types.cuh"
#include "gpu/kernel/intrinsics.cuh"

namespace culehmer::kernels {

DEVICE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
DEVICE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
DEVICE Complex operator*(Complex a, double b) { return {a.re * b, a.im * b}; }

DEVICE Complex operator*(Complex a, Complex b) {
  return {fma(a.re, b.re, -a.im * b.im), fma(a.re, b.im, a.im * b.re)};
}

// a · b + c.
DEVICE Complex multiplyAdd(Complex a, Complex b, Complex c) {
  return {fma(a.re, b.re, fma(-a.im, b.im, c.re)), fma(a.re, b.im, fma(a.im, b.re, c.im))};
}

DEVICE Complex conjugate(Complex a) { return {a.re, -a.im}; }
DEVICE Complex square(Complex a) { return {fma(a.re, a.re, -a.im * a.im), (a.re + a.re) * a.im}; }

// root · (1 + nudge). For a small nudge this has one rounding, where a product of two roots has three.
DEVICE Complex nudged(Complex root, Complex nudge) { return root + root * nudge; }

}  // namespace culehmer::kernels
