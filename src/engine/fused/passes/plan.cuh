// How a length is cut up for the two passes. docs/internals/passes.md has the picture.
#pragma once

#include "engine/fused/arithmetic/traits.cuh"
#include "engine/fused/fields/fields.cuh"
#include "engine/fused/passes/point_sizes.cuh"
#include "engine/fused/passes/shared_layout.cuh"

namespace culehmer::kernels {

// A kernel's arguments may take 4096 bytes, and so many steps take up to 3840.
inline constexpr int kMaxInnerSteps = 80;

// A point takes as much room in either arithmetic.
inline constexpr int kLinePoints = kCacheLine / sizeof(Complex);

// One bit for each point of an inner task of the column pass.
using TaskParities = unsigned short;

constexpr bool isPowerOfTwo(int n) { return (n & (n - 1)) == 0; }

// The N words are N/2 complex points in a matrix, row by row. The column pass takes a tile of adjacent
// columns at a time, and the row pass a pair of rows k and rows() − k.
//
// A kernel is told only the length of the other pass's shape. So a search that changes one pass need not
// compile the other again.
struct Plan {
  Shape column;
  Shape row;  // has 2 lines
  Traits arithmetic;

  // For an arithmetic that has one: see exact_field.cuh.
  int prime = 0;

  // See parities.cuh.
  bool usesParities = false;

  // See CarryMail. It is best to have about as many as the card runs blocks at once; 2 would do.
  int mailSlots = 2;

  // See EarlyLoads.
  bool loadsEarly = false;

  // See tripling.cuh.
  bool triples = false;

  // As they are after tripling or a sum of many products. Too many would not fit two to a message.
  bool hasLargeCarries = false;

  [[nodiscard]] constexpr int carriesPerMessage() const {
    return hasLargeCarries ? 1 : arithmetic.carriesPerMessage;
  }

  [[nodiscard]] constexpr int rows() const { return column.length(); }
  [[nodiscard]] constexpr int columns() const { return row.length(); }
  [[nodiscard]] constexpr int points() const { return rows() * columns(); }
  [[nodiscard]] constexpr int words() const { return 2 * points(); }

  [[nodiscard]] constexpr int tiles() const { return columns() / column.lines; }
  [[nodiscard]] constexpr int pairs() const { return rows() / 2 + 1; }  // two have the same row twice

  // The frequency k of a pair's first row. The second has −k.
  //
  // It is the pair's own number, unless a column's outer radix is odd, and so coprime to the rest of its
  // length. Then the row at m · outerStride + d, for the d nearest to 0, has m · outerStride + d · outer.
  // That is Good and Thomas's order, in which the middle stage needs no twiddles.
  [[nodiscard]] constexpr int frequencyOf(int pair) const {
    if (!column.hasOddOuter()) return pair;
    const int stride = column.outerStride();
    const int m = (pair + stride / 2 - 1) / stride;
    const int k = (m * stride + pair % stride * column.outer) % rows();
    return 2 * k > rows() ? k - rows() : k;
  }

  [[nodiscard]] constexpr int allColumnTasks() const { return tiles() * column.innerTasks(); }

  // For an inner task of the column pass: to each word of each group, and one past the group's last.
  [[nodiscard]] constexpr int stepsInGroup() const { return 2 * column.lines + 1; }
  [[nodiscard]] constexpr int steps() const { return column.inner * stepsInGroup(); }

  [[nodiscard]] constexpr SharedLayout layoutOf(const Shape& shape) const {
    return {shape, arithmetic.partBytes};
  }

  // The most that a block of that shape takes. Fields use the room for points one after the other, but each
  // has its own roots.
  [[nodiscard]] constexpr int sharedBytes(const Shape& shape) const {
    const SharedLayout layout = layoutOf(shape);
    constexpr int kPadding = 1;
    const int roots = arithmetic.fields * (shape.middleRoots() + shape.blockEntries());
    const int tallyBytes = shape.threads / kWarp * static_cast<int>(sizeof(Tally));
    return (layout.points() + roots + kPadding) * layout.pointBytes + tallyBytes;
  }

  [[nodiscard]] constexpr int sharedBytes() const {
    return sharedBytes(column) > sharedBytes(row) ? sharedBytes(column) : sharedBytes(row);
  }

  // A cache line has both rows of a pair at four adjacent places, and memory is [band of pairs][four
  // places][pair in the band]. The row pass then moves whole lines, and the column pass at least halves.
  // Blocks that run at about the same time share each page of the memory.
  static constexpr int kBand = 8;
  static constexpr int kLinePlaces = kLinePoints / 2;

  // Half a line has so many places of the first row, and then the same ones of the second.
  static constexpr int kHalfLinePlaces = kLinePlaces / 2;

  [[nodiscard]] constexpr int bands() const { return (pairs() + kBand - 1) / kBand; }
  [[nodiscard]] constexpr int bandStride() const { return startOfPlace(columns()); }
  [[nodiscard]] constexpr int storedPoints() const { return bands() * bandStride(); }

  [[nodiscard]] constexpr unsigned placeOfColumn(unsigned index, unsigned rowOrigin) const {
    return (index + rowOrigin) % columns();
  }

  // A point lies at the sum of these three.
  [[nodiscard]] constexpr int startOfPair(unsigned pair) const {
    return static_cast<int>(pair / kBand * bandStride() + pair % kBand * kLinePoints);
  }

  static constexpr int startOfPlace(unsigned place) {
    const unsigned line = place / kLinePlaces * kBand;
    const unsigned half = place % kLinePlaces / kHalfLinePlaces;
    return static_cast<int>(line * kLinePoints + half * (kLinePoints / 2) + place % kHalfLinePlaces);
  }

  static constexpr int startOfRow(bool isSecond) { return isSecond ? kHalfLinePlaces : 0; }

  // Whether it is all that the kernels take it to be.
  [[nodiscard]] constexpr bool isSound() const {
    const bool mirrorsPair = rows() % 2 == 0;
    const bool primeFits = !arithmetic.hasPrime || (prime <= kLargestPrime && (prime + 1) % points() == 0 &&
                                                    (prime + 1) % kPrimeGrain == 0);
    const bool stridesAreWhole = row.outerStride() % kLinePlaces == 0 && columns() % column.lines == 0 &&
                                 column.outerStride() % kBand == 0;
    const bool restIsPowerOfTwo = isPowerOfTwo(column.outerStride());
    const bool oddOuterIsCoprime =
        !column.hasOddOuter() || (column.outer > 1 && column.lower == 1 && restIsPowerOfTwo);
    const bool innersAreEven = row.inner % 2 == 0 && column.inner % 2 == 0;
    const bool groupsFit = layoutOf(row).isSound() && layoutOf(column).isSound();
    const bool stepsFit = steps() <= kMaxInnerSteps;
    const bool mailFits = column.inner % carriesPerMessage() == 0 && mailSlots >= 2;
    const bool paritiesFit =
        !usesParities || (arithmetic.mayUseParities && tiles() % 2 == 0 && column.innerTasks() % 2 == 0 &&
                          column.group() <= 8 * static_cast<int>(sizeof(TaskParities)));
    const bool linesAreShort = rows() <= kLongestLine && columns() <= kLongestLine;
    const bool sizesTell = arithmetic.sizesTellPass ? linesAreShort : !loadsEarly;
    return row.lines == 2 && primeFits && sizesTell && paritiesFit && mirrorsPair && stridesAreWhole &&
           innersAreEven && groupsFit && stepsFit && mailFits && oddOuterIsCoprime;
  }
};

// A kernel's plan, whose type gives those of its arithmetic.
template <class A>
struct PlanIn : Plan {
  using Arithmetic = A;
};

template <auto P>
using ArithmeticOf = decltype(P)::Arithmetic;

}  // namespace culehmer::kernels
