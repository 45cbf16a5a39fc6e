// What the host passes to the two passes.
#pragma once

#include "engine/fused/passes/plan.cuh"

namespace culehmer::kernels {

// The twiddles of one pass in one field.
template <class Field>
struct RootTables {
  const Field::Root* middle;  // [upper or lower stage][size of the digit][outputs before it]
  const Field::Root* inner;   // [size of the digit][inner task]
  const Field::Root* twists;  // for the row pass: [pair][Shape::blockEntries], as in RowTwist
};

// These affect only the speed.
struct Hints {
  int keptOutputs;  // how many of an outer task's outputs ask to stay in the L2 cache: see storeOnce
  int lookAhead;    // a block asks the L2 cache for the data of the block so many further on; 0 for none
  int firstBlocks;  // as many as the card runs at once
  int staggerCycles;
  int earlyBlocks;  // so many of those load early, if the plan says so
};

// Each pass adds half a turn, a little for each block, so the top bit tells whose turn it is. There are
// several copies, far apart, so that the blocks that watch them do not all queue at one place in the cache.
struct TurnCounter {
  unsigned count;
  unsigned gap[71];  // to two and a quarter cache lines
};

inline constexpr int kTurnCounters = 8;
inline constexpr unsigned kHalfTurn = 1U << 31;
constexpr Pass turnAt(unsigned count) { return count < kHalfTurn ? Pass::kColumn : Pass::kRow; }

enum class RowMode : unsigned char {
  kSquare,
  kKeep,      // only saves the spectrum
  kMultiply,  // by a kept spectrum
  kFromKept,  // the same, but it starts from a kept spectrum too, and may have no factor
};

template <class A>
struct RowArguments {
  using Fields = A::Fields;

  Fields::Point* points;
  Fields::Point* factor;
  IterationState* state;
  TurnCounter* turns;
  Fields::template Each<RootTables> roots;
  Hints hints;
  bool hasChecksums;
};

// For all but a square. Any of these may lie where another does.
template <class A>
struct KeptRowArguments : RowArguments<A> {
  using Point = A::Fields::Point;

  Point* results;
  Point* kept;         // takes the spectrum of `points`, unless it is null
  Point* pairFactors;  // takes the factors of the mirror pairs in kKeep, unless it is null
};

struct MailArguments {
  long long* messages;      // [slot][message of a task][task], and a spare slot
  long long* wholeCarries;  // likewise for each carry; used only where a message is too small
  long long* finished;      // for each block, the last product in which it is done with reading
};

template <class A>
struct ColumnArguments {
  using Fields = A::Fields;
  using Factor = A::Factor;

  Fields::Point* points;
  int* words;
  IterationState* state;
  TurnCounter* turns;
  Fields::template Each<RootTables> roots;
  MailArguments mail;
  TaskParities* parities;           // [set][tile][task]
  WeightTable<Factor> tileWeights;  // the inverses also undo the transforms' scaling
  WeightTable<Factor> taskWeights;
  WordGeometry geometry;
  Hints hints;
  unsigned rowOrigin;
  Steps<Factor, kMaxInnerSteps> steps;  // from an inner task's first word to each of its groups in turn
};

}  // namespace culehmer::kernels
