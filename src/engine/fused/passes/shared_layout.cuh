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

  // inGroup() fills a group span by span, so part of a span would reach into the next group.
  [[nodiscard]] constexpr bool isSound() const {
    return shape.group() < pointsInSpan() || shape.group() % pointsInSpan() == 0;
  }

  // The lines divide each span evenly, so points clash in all lines or in none. Neighbours change over in the
  // second half of the places. Then nearly all points on opposite sides of the origin, which the column pass
  // takes together, lie an odd number apart.
  [[nodiscard]] constexpr int inGroup(unsigned place, unsigned line) const {
    const unsigned slot = shape.inner % 4 == 0 ? place ^ place / (shape.inner / 2) : place;
    return static_cast<int>(slot / run() * span() + line * run() + slot % run());
  }

  // 0 if the point at this index in a group has one of the first half of the places, or else 1.
  [[nodiscard]] constexpr unsigned halfOfPlacesAt(unsigned index) const {
    return (index / span() * run() + index % run()) / (shape.inner / 2);
  }

 private:
  [[nodiscard]] constexpr unsigned span() const {
    return pointsInSpan() < shape.group() ? pointsInSpan() : shape.group();
  }
  [[nodiscard]] constexpr unsigned run() const { return span() / shape.lines; }
};

}  // namespace culehmer::kernels
