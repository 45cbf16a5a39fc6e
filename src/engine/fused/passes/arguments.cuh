// What the host passes to the two passes.
#pragma once

#include "engine/dwt/kernels/types.cuh"

namespace culehmer::kernels {

// The twiddles of one Shape, as for a forward transform.
struct RootTables {
  const Complex* middle;  // [input of the middle DFT][output of the outer DFT]
  const Complex* turn;    // [input of the turn DFT][turn task]
};

// These affect only the speed.
struct Hints {
  int keptOutputs;  // how many of an outer task's outputs ask to stay in the L2 cache: see storeOnce
  int lookAhead;    // a block asks the L2 cache for the data of the block so many further on; 0 for none
  int staggerCycles, staggeredBlocks;
};

enum class RowMode : unsigned char {
  kSquare,
  kKeepFactor,  // only saves the spectrum
  kMultiply,    // by the saved spectrum
};

struct RowArguments {
  Complex* points;
  Complex* factor;
  IterationState* state;
  RootTables roots;
  const Complex* twists;  // [pair][Shape::blockEntries]: see RowTwist
  Hints hints;
};

struct MailArguments {
  long long* messages;      // [slot][pair of the turn's outputs][task], and a spare slot
  long long* wholeCarries;  // likewise for each output; used only where a message is too small
  long long* finished;      // for each block, the last product in which it is done with reading
};

inline constexpr int kMaxTurnSteps = 80;

struct ColumnArguments {
  Complex* points;
  int* words;
  IterationState* state;
  RootTables roots;
  MailArguments mail;
  WeightTable tileWeights;  // the inverses also undo the transforms' scaling
  WeightTable taskWeights;
  Phases phases;
  Hints hints;
  // From a turn task's first word to each of its groups in turn: see GroupPlace.
  Step forwardSteps[kMaxTurnSteps];
  Step inverseSteps[kMaxTurnSteps];
};

}  // namespace culehmer::kernels
