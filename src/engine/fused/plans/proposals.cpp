#include "engine/fused/plans/proposals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace culehmer {
namespace {

using kernels::kWarp;
using kernels::Plan;
using kernels::Shape;

constexpr int kMostThreads = 1024;  // of a block, and of a multiprocessor of a GeForce 20
constexpr int kMostBlocks = 16;
constexpr int kRegisters = 65536;  // of a multiprocessor

// Larger primes cost more than the next length does.
constexpr std::array kRadices{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 18, 20, 21, 22, 24, 28, 32};

// So many of each kind of change are proposed.
constexpr std::size_t kOfEachKind = 4;

bool hasKnownRadices(const Shape& shape) {
  return shape.upper > 1 &&
         std::ranges::all_of(std::array{shape.outer, shape.upper, shape.lower, shape.inner},
                             [](int radix) { return std::ranges::count(kRadices, radix) != 0; });
}

// The points that a thread holds in each stage.
std::vector<int> stagesOf(const Shape& shape) {
  std::vector stages{shape.outer, shape.upper, shape.group()};
  if (shape.lower > 1) stages.push_back(shape.lower);
  return stages;
}

// A rough cost of a point, which only ranks the shapes: each stage counts 1, and more where it leaves threads
// idle. Few warps hide little latency, and a large DFT spills registers.
double costOf(const Shape& shape) {
  constexpr double kEnoughWarps = 16;
  constexpr int kMostPointsInRegisters = 20;
  double stages = 0;
  for (const int points : stagesOf(shape)) {
    const int tasks = shape.length() * shape.lines / points;
    const int places = (tasks + shape.threads - 1) / shape.threads * shape.threads;
    stages += (1 + static_cast<double>(places) / tasks) / 2 + (points > kMostPointsInRegisters ? 0.25 : 0);
  }
  const double warps = static_cast<double>(shape.threads * shape.blocksPerMultiprocessor) / kWarp;
  return stages * (1.5 - std::min(warps, kEnoughWarps) / kEnoughWarps / 2);
}

// The last round of a pass's blocks may leave most of the card idle, though its blocks then run faster.
double costOf(const Plan& plan, const gpu::DeviceInfo& card) {
  const auto ofPass = [&](const Shape& shape, int blocks) {
    const double rounds =
        static_cast<double>(blocks) / std::max(1, card.multiprocessors * shape.blocksPerMultiprocessor);
    return costOf(shape) * (1 + std::ceil(rounds) / rounds) / 2;
  };
  return ofPass(plan.column, plan.tiles()) + ofPass(plan.row, plan.pairs());
}

// A thread for each task of the outer and of the inner stage, and as many blocks as leave each its registers.
Shape launched(Shape shape, const Plan& plan, const gpu::DeviceInfo& card) {
  const int tasks = std::max(shape.outerTasks(), shape.innerTasks());
  shape.threads = std::min(kMostThreads, (tasks + kWarp - 1) / kWarp * kWarp);
  const int registers = 32 + 4 * std::max(shape.outer, shape.group());
  shape.blocksPerMultiprocessor =
      std::clamp(kRegisters / registers / shape.threads, 1, mostBlocks(plan, shape, card));
  return shape;
}

// Every way to transform lines of that length, the cheapest first.
std::vector<Shape> shapesOf(int length, int mostLines, const Plan& plan, const gpu::DeviceInfo& card) {
  std::multimap<double, Shape> byCost;
  for (const int inner : {4, 8, 16}) {
    for (const int outer : kRadices) {
      for (const int lower : kRadices) {
        Shape shape{outer, length / (outer * lower * inner), lower, inner, 2, 0, 0};
        if (shape.length() != length || !hasKnownRadices(shape)) continue;
        for (; shape.lines <= mostLines; shape.lines *= 2) {
          const Shape whole = launched(shape, plan, card);
          byCost.emplace(costOf(whole), whole);
        }
      }
    }
  }
  std::vector<Shape> shapes(byCost.size());
  std::ranges::transform(byCost, shapes.begin(), [](const auto& entry) { return entry.second; });
  return shapes;
}

class Proposals {
 public:
  Proposals(const Plan& plan, const gpu::DeviceInfo& card) : plan_(plan), card_(&card) {}

  [[nodiscard]] std::vector<Plan> otherLaunches(Shape Plan::* pass) const {
    const Shape& now = plan_.*pass;
    std::vector<Shape> shapes(3, now);
    shapes[0].blocksPerMultiprocessor += 1;
    shapes[1].blocksPerMultiprocessor -= 1;
    shapes[2].threads = (now.threads / kWarp + 1) / 2 * kWarp;
    return firstThatFit(plan_, pass, shapes, shapes.size());
  }

  [[nodiscard]] std::vector<Plan> otherRadices(Shape Plan::* pass) const {
    return firstThatFit(plan_, pass, shapesFor(pass, (plan_.*pass).length()), kOfEachKind);
  }

  // Other numbers of rows and columns, each with its likeliest shapes.
  [[nodiscard]] std::vector<Plan> otherSides() const {
    constexpr int kMostAspect = 8;
    std::vector<Plan> plans;
    for (int rows = kWarp; rows <= kernels::kLongestLine; rows += kWarp) {
      const int columns = plan_.points() / rows;
      if (rows * columns != plan_.points() || rows == plan_.rows()) continue;
      if (std::max(rows, columns) > kMostAspect * std::min(rows, columns)) continue;
      const std::vector<Shape> columnShapes = shapesFor(&Plan::column, rows);
      for (const Shape& row : shapesFor(&Plan::row, columns)) {
        Plan plan = plan_;
        plan.row = row;
        const std::vector<Plan> found = firstThatFit(plan, &Plan::column, columnShapes, 1);
        if (found.empty()) continue;
        plans.push_back(found.front());
        break;
      }
    }
    std::ranges::sort(plans, {},
                      [&](const Plan& plan) { return std::pair(costOf(plan, *card_), plan.rows()); });
    plans.resize(std::min(plans.size(), kOfEachKind));
    return plans;
  }

 private:
  [[nodiscard]] std::vector<Shape> shapesFor(Shape Plan::* pass, int length) const {
    return shapesOf(length, pass == &Plan::column ? 4 : 2, plan_, *card_);
  }

  [[nodiscard]] std::vector<Plan> firstThatFit(Plan plan, Shape Plan::* pass,
                                               const std::vector<Shape>& shapes, std::size_t count) const {
    std::vector<Plan> plans;
    for (const Shape& shape : shapes) {
      plan.*pass = shape;
      const bool isNew = !isSame(plan.column, plan_.column) || !isSame(plan.row, plan_.row);
      if (isNew && fitsCard(plan, *card_) && shape.blocksPerMultiprocessor <= mostBlocks(plan, shape, *card_))
        plans.push_back(plan);
      if (plans.size() == count) break;
    }
    return plans;
  }

  static bool isSame(const Shape& a, const Shape& b) {
    const auto numbers = [](const Shape& s) {
      return std::array{s.outer, s.upper, s.lower, s.inner, s.lines, s.threads, s.blocksPerMultiprocessor};
    };
    return numbers(a) == numbers(b);
  }

  Plan plan_;
  const gpu::DeviceInfo* card_;
};

}  // namespace

bool fitsCard(const Plan& plan, const gpu::DeviceInfo& card) {
  const auto launches = [](const Shape& shape) {
    return hasKnownRadices(shape) && shape.length() <= kernels::kLongestLine &&
           (shape.lines == 2 || shape.lines == 4) && shape.threads % kWarp == 0 &&
           shape.threads <= kMostThreads && shape.blocksPerMultiprocessor >= 1;
  };
  return launches(plan.column) && launches(plan.row) && plan.isSound() &&
         std::cmp_less_equal(plan.sharedBytes(), card.sharedBytesPerBlock);
}

int mostBlocks(const Plan& plan, const Shape& shape, const gpu::DeviceInfo& card) {
  constexpr int kFirstCapabilityThatReserves = 80;
  const std::size_t reserved = card.capability >= kFirstCapabilityThatReserves ? 1024 : 0;
  const std::size_t room = card.sharedBytesPerMultiprocessor / (plan.sharedBytes(shape) + reserved);
  return static_cast<int>(
      std::clamp<std::size_t>(room, 1, std::min(kMostBlocks, kMostThreads / shape.threads)));
}

std::vector<Plan> plansNear(const Plan& plan, const gpu::DeviceInfo& card) {
  const Proposals proposals(plan, card);
  const std::array kinds{proposals.otherSides(), proposals.otherRadices(&Plan::column),
                         proposals.otherRadices(&Plan::row), proposals.otherLaunches(&Plan::column),
                         proposals.otherLaunches(&Plan::row)};
  // The best of each kind before the second best of any, since a search may have little time.
  std::vector<Plan> plans;
  for (std::size_t rank = 0; rank < kOfEachKind; ++rank) {
    for (const std::vector<Plan>& kind : kinds) {
      if (rank < kind.size()) plans.push_back(kind[rank]);
    }
  }
  return plans;
}

}  // namespace culehmer
