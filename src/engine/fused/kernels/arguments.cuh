// What the host passes to the two passes.
#pragma once

#include "engine/dwt/kernels/types.cuh"

namespace culehmer::kernels {

// The twiddles of one Shape, as for a forward transform.
struct RootTables {
  const Complex* middle;  // [input of the middle DFT][output of the outer DFT]
  const Complex* turn;    // [input of the turn DFT][turn task]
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
  float keptInL2;
};

struct MailArguments {
  long long* carries;   // [slot][row, in the order of the turn's outputs], and a spare slot
  long long* finished;  // for each block, the last product in which it is done with reading
};

inline constexpr int kMaxTurnWords = 64;

struct ColumnArguments {
  Complex* points;
  int* words;
  IterationState* state;
  RootTables roots;
  MailArguments mail;
  WeightTable tileWeights;  // the inverses also undo the transforms' scaling
  WeightTable taskWeights;
  WordRules rules;
  float keptInL2;
  Weight steps[kMaxTurnWords];  // from a turn task's first word to each of its words
};

}  // namespace culehmer::kernels
