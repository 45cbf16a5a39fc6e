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
  int oneRoundCycles = 0;     // from block to block, where all run at once
  double cyclesPerPoint = 0;  // of a multiprocessor's share of the pass
  double longPassRounds = 0;
  double longPassCycles = 0;      // the least from the first block to the last, with more rounds than that
  double loneCyclesPerPoint = 0;  // the same for each point of a block that has its multiprocessor to itself
  double crowdedShare = 1;        // of cyclesPerPoint
  double earlyShare = 0;          // of the first blocks, where the plan loads early
  double earlyFactor = 1;         // on the cycles, likewise
};

// An arithmetic's usual hints. A search tries others.
struct HintRules {
  Stagger column, row;
  double keepingFalloff = 0;   // how fast the share that is kept in the cache falls as the data outgrows it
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
