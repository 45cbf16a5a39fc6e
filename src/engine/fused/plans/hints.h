// How the two passes should use a card's L2 cache and start their blocks.
#pragma once

#include <vector>

#include "engine/fused/passes/arguments.cuh"
#include "engine/fused/passes/plan.cuh"
#include "engine/fused/plans/variant.h"
#include "gpu/device.h"

namespace culehmer {

// How far apart the first blocks start. A round is as many blocks as the card runs at once.
struct Stagger {
  // From the first block to the last, for each point of a multiprocessor's share of a pass of several rounds.
  double cyclesPerPoint = 0;
  int oneRoundCycles = 0;  // from block to block, where all run at once
};

// An arithmetic's usual hints. A search tries others, and docs/internals/passes.md says what each gains.
struct HintRules {
  Stagger column, row;
  bool clustersTiles = false;  // those that share cache lines start together
};

struct FusedHints {
  kernels::Hints column;
  kernels::Hints row;
  int tilesInCluster = 1;  // see gpu::KernelSource
};

// About as many as the card runs blocks at once.
int mailSlotsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card);

bool gainsByEarlyLoads(const kernels::Plan& plan, const gpu::DeviceInfo& card);

FusedHints hintsFor(const kernels::Plan& plan, const gpu::DeviceInfo& card, const Variant& variant = {});

// The same variant with one hint changed, in each way that makes a difference.
std::vector<Variant> withOtherHints(const kernels::Plan& plan, const gpu::DeviceInfo& card,
                                    const Variant& variant);

}  // namespace culehmer
