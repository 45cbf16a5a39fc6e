// The weights here were fitted to a few dozen plans of `hybrid` on an H100.
#include "engine/fused/plans/rough_cost.h"

#include <algorithm>
#include <cmath>

namespace culehmer {
namespace {

using kernels::kWarp;
using kernels::Shape;

// The share of places that stay empty if `count` things go in whole groups.
double wasteOf(double count, int group) { return std::ceil(count / group) * group / count - 1; }

// A multiprocessor's four schedulers take a block's warps in turn, so with 9 warps one has half as much again
// to do as the others. That costs more than threads that have no task, whose turns go to another block.
double costOf(const Stage& stage, const Shape& shape) {
  constexpr int kSchedulers = 4;
  constexpr double kExchange = 0.7;
  constexpr double kEachHalving = 0.25;
  constexpr double kUnevenWarps = 0.7;
  constexpr double kIdleThreads = 0.15;
  return (kExchange + kEachHalving * std::log2(stage.radix)) *
         (1 + kUnevenWarps * wasteOf(stage.tasks, kSchedulers * kWarp) +
          kIdleThreads * wasteOf(stage.tasks, shape.threads));
}

// Few warps hide little latency, a lone block hides none of its own, and a thread that is short of registers
// spills.
double crowdingOf(const Shape& shape) {
  constexpr double kEnoughWarps = 24;
  constexpr double kByWarps = 0.2;
  constexpr double kAlone = 1.25;
  constexpr double kSpareRegisters = 16;
  constexpr double kMostRegisters = 168;  // that have ever paid
  constexpr double kBySpills = 0.5;
  const double threads = shape.threads * shape.blocksPerMultiprocessor;
  const double lack =
      (registersFor(shape) + kSpareRegisters) / std::min(kMostRegisters, kRegisters / threads);
  return std::pow(std::max(1.0, kEnoughWarps * kWarp / threads), kByWarps) *
         (shape.blocksPerMultiprocessor == 1 ? kAlone : 1) * std::pow(std::max(1.0, lack), kBySpills);
}

// The last blocks may leave most of the card idle, though they then run faster.
double costOfPass(const Shape& shape, int blocks, const gpu::DeviceInfo& card) {
  double stages = 0;
  for (const Stage& stage : stagesOf(shape)) stages += costOf(stage, shape);
  return stages * crowdingOf(shape) * (1 + wasteOf(blocks, std::max(1, card.multiprocessors)) / 2);
}

}  // namespace

std::vector<Stage> stagesOf(const Shape& shape) {
  const int points = shape.length() * shape.lines;
  std::vector<Stage> stages{{shape.outer, shape.outerTasks()},
                            {shape.upper, points / shape.upper},
                            {shape.inner, shape.innerTasks()}};
  if (shape.lower > 1) stages.push_back({shape.lower, points / shape.lower});
  return stages;
}

// A point takes 4. A thread holds those of all of its outer tasks at once.
int registersFor(const Shape& shape) {
  const int outerRounds = (shape.outerTasks() + shape.threads - 1) / shape.threads;
  return 32 + 4 * std::max({outerRounds * shape.outer, shape.group(), (shape.upper + shape.outer) / 2});
}

double roughCostOf(const kernels::Plan& plan, const gpu::DeviceInfo& card) {
  constexpr double kCarries = 1.35;
  constexpr double kHalfLines = 1.07;  // two columns fill only half of each cache line
  constexpr double kCoprime = 0.93;    // a stage has no twiddles
  const Shape& column = plan.column;
  return kCarries * (column.lines == 2 ? kHalfLines : 1) * (column.hasOddOuter() ? kCoprime : 1) *
             costOfPass(column, plan.tiles() + 1, card) +
         costOfPass(plan.row, plan.pairs(), card);
}

}  // namespace culehmer
