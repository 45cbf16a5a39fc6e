// Where a block's points lie in shared memory. Its banks span 128 bytes, and it serves so many bytes of a
// warp's request at a time: the aim is that those lanes ask for different banks, in every stage.
#pragma once

#include "engine/dwt/kernels/types.cuh"
#include "engine/fused/passes/shape.cuh"

namespace culehmer::kernels {

struct SharedLayout {
  Shape shape;
  int pointBytes;

  [[nodiscard]] constexpr int pointsInSpan() const {
    constexpr int kBankSpan = 128;
    return kBankSpan / pointBytes;
  }

  // A gap of one point after each group, or after every two that fill only the span, puts neighbouring inner
  // tasks in different banks.
  [[nodiscard]] constexpr int groupsPerGap() const {
    return 2 * shape.group() == pointsInSpan() && shape.lastMiddle() % 2 == 0 ? 2 : 1;
  }

  [[nodiscard]] constexpr int startOfGroup(unsigned index) const {
    return static_cast<int>(index * shape.group() + index / groupsPerGap());
  }

  [[nodiscard]] constexpr int points() const { return startOfGroup(shape.innerTasks()); }

  // The lines divide each span evenly, so points clash in all lines or in none.
  [[nodiscard]] constexpr int inGroup(unsigned place, unsigned line) const {
    const unsigned span = pointsInSpan() < shape.group() ? pointsInSpan() : shape.group();
    const unsigned run = span / shape.lines;
    return static_cast<int>(place / run * span + line * run + place % run);
  }

  // The upper stage's inputs from the first half of the places take turns with those from the second. Then
  // two points on opposite sides of the origin, which the column pass takes together, are an odd number of
  // gaps apart. Smaller points would clash in the row pass.
  [[nodiscard]] constexpr unsigned upperSlot(unsigned place) const {
    const unsigned half = (shape.upper + 1) / 2;
    if (pointBytes != sizeof(Complex)) return place;
    return place < half ? 2 * place : 2 * (place - half) + 1;
  }

  // Where the outer stage's first output goes, for a place below outerStride().
  [[nodiscard]] constexpr int afterOuter(unsigned place, unsigned line) const {
    const unsigned group = place / shape.inner;
    return startOfGroup(upperSlot(group / shape.lower) * shape.lower + group % shape.lower) +
           inGroup(place % shape.inner, line);
  }
};

}  // namespace culehmer::kernels
