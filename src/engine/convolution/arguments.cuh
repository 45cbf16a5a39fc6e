// What the host and the kernel of the convolution across spectra share.
#pragma once

#include "engine/convolution/pair_run.cuh"
#include "engine/fused/fields/fields.cuh"
#include "engine/fused/passes/shape.cuh"

namespace culehmer::kernels {

// The transform across the spectra has a power of 2 for its length, since that is what every prime of
// `hybrid` has roots for. The terms are padded with zeros, which take no memory.
inline constexpr int kShortestAcross = 64;
inline constexpr int kLongestAcross = 2048;

// Its three stages. Each point of a run is a line, and there are at least four.
constexpr Shape shapeAcross(int length) {
  constexpr int kFewestLines = 4;
  constexpr int kThreadsAtOnce = 512;  // which leaves each 128 registers
  const int inner = length < 512 ? 4 : 8;
  const int outer = length < 1024 ? (length < 128 ? 4 : 8) : 16;  // NOLINT(*-nested-conditional-operator)
  const int threads = length / outer * kFewestLines;
  return {outer, length / outer / inner, 1, inner, kFewestLines, threads, kThreadsAtOnce / threads};
}

// The outer stage cuts a transform into parts. The taps are even, and so is their transform, which therefore
// needs only these.
constexpr int tapParts(const Shape& shape) { return shape.outer / 2 + 1; }

// An inner task's runs, and a gap that puts neighbouring tasks in different banks of shared memory.
constexpr int groupBytes(const Shape& shape) { return shape.inner * kRunBytes + kRunBytes / 2; }

constexpr int sharedBytesAcross(int length) {
  const Shape shape = shapeAcross(length);
  return (shape.outer + tapParts(shape)) * shape.upper * groupBytes(shape);
}

// The slots at one index of the transform. One that does not exist is read as 0, and is not written.
struct SlotsAcross {
  unsigned term, tap, result;
};

template <class Field>
struct RootsAcross {
  const Field::Root* powers;  // all of those of the transform's root
};

template <class Fields>
struct ConvolutionArguments {
  Fields::Point* slab;
  Fields::Point* pairFactors;
  const SlotsAcross* slots;
  Fields::template Each<RootsAcross> roots;
  unsigned slotCount;
  unsigned slotPoints;
};

}  // namespace culehmer::kernels
