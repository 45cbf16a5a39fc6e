#include "engine/fused/plans/proposals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "engine/fused/plans/rough_cost.h"

namespace culehmer {
namespace {

using kernels::kWarp;
using kernels::Plan;
using kernels::Shape;

constexpr int kMostThreads = 1024;  // of a block, and of a multiprocessor of a GeForce 20
constexpr int kMostBlocks = 16;

// Larger primes cost more than the next length does.
constexpr std::array kRadices{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 18, 20, 21, 22, 24, 28, 32};

// So many of each kind of change are proposed. Other rows need only one kernel compiled, and other columns
// three.
constexpr std::size_t kOfEachKind = 4;
constexpr std::size_t kOtherRows = 7;

bool hasSameShapes(const Plan& a, const Plan& b) { return a.column == b.column && a.row == b.row; }

bool hasKnownRadices(const Shape& shape) {
  return shape.upper > 1 &&
         std::ranges::all_of(std::array{shape.outer, shape.upper, shape.lower, shape.inner},
                             [](int radix) { return std::ranges::count(kRadices, radix) != 0; });
}

// A thread for each task of some stage, and as many blocks as leave each thread its registers.
std::vector<Shape> launchesOf(Shape shape, const Plan& plan, const gpu::DeviceInfo& card) {
  std::set<int> counts;
  for (const Stage& stage : stagesOf(shape)) counts.insert((stage.tasks + kWarp - 1) / kWarp * kWarp);
  std::vector<Shape> shapes;
  for (const int threads : counts) {
    shape.threads = std::min(kMostThreads, threads);
    shape.blocksPerMultiprocessor =
        std::clamp(kRegisters / registersFor(shape) / shape.threads, 1, mostBlocks(plan, shape, card));
    shapes.push_back(shape);
  }
  return shapes;
}

// Every way to transform lines of that length, with the larger radices first.
std::vector<Shape> shapesOf(int length, int mostLines, const Plan& plan, const gpu::DeviceInfo& card) {
  std::vector<Shape> shapes;
  for (const int inner : {4, 8, 16}) {
    for (const int outer : kRadices | std::views::reverse) {
      for (const int lower : kRadices) {
        Shape shape{outer, length / (outer * lower * inner), lower, inner, 2, 0, 0};
        if (shape.length() != length || !hasKnownRadices(shape)) continue;
        for (; shape.lines <= mostLines; shape.lines *= 2)
          std::ranges::copy(launchesOf(shape, plan, card), std::back_inserter(shapes));
      }
    }
  }
  return shapes;
}

class Proposals {
 public:
  Proposals(const Plan& plan, const gpu::DeviceInfo& card) : plan_(plan), card_(&card) {}

  [[nodiscard]] std::vector<Plan> otherLaunches(Shape Plan::* pass) const {
    const Shape& now = plan_.*pass;
    std::vector shapes{now, now, now.withHalfThreads()};
    shapes[0].blocksPerMultiprocessor += 1;
    shapes[1].blocksPerMultiprocessor -= 1;
    return cheapest(plansWith(plan_, pass, shapes), shapes.size());
  }

  [[nodiscard]] std::vector<Plan> otherRadices(Shape Plan::* pass, std::size_t count) const {
    return cheapest(plansWith(plan_, pass, shapesFor(pass, (plan_.*pass).length())), count);
  }

  // Other numbers of rows and columns, each with its likeliest shapes.
  [[nodiscard]] std::vector<Plan> otherSides() const {
    constexpr int kMostAspect = 8;
    std::vector<Plan> plans;
    for (int rows = kWarp; rows <= kernels::kLongestLine; rows += kWarp) {
      const int columns = plan_.points() / rows;
      if (rows * columns != plan_.points() || rows == plan_.rows()) continue;
      if (std::max(rows, columns) > kMostAspect * std::min(rows, columns)) continue;
      std::ranges::copy(likeliestWith(rows, columns), std::back_inserter(plans));
    }
    return cheapest(plans, kOfEachKind);
  }

 private:
  [[nodiscard]] std::vector<Shape> shapesFor(Shape Plan::* pass, int length) const {
    return shapesOf(length, pass == &Plan::column ? 4 : 2, plan_, *card_);
  }

  // One plan or none. The passes' costs add up, so each can be chosen with any shape of the other.
  [[nodiscard]] std::vector<Plan> likeliestWith(int rows, int columns) const {
    const std::vector<Shape> columnShapes = shapesFor(&Plan::column, rows);
    const std::vector<Shape> rowShapes = shapesFor(&Plan::row, columns);
    Plan plan = plan_;
    for (const Shape& anyRow : rowShapes) {
      plan.row = anyRow;
      const std::vector<Plan> found = cheapest(plansWith(plan, &Plan::column, columnShapes), 1);
      if (!found.empty()) return cheapest(plansWith(found.front(), &Plan::row, rowShapes), 1);
    }
    return {};
  }

  // Those that are new and fit the card.
  [[nodiscard]] std::vector<Plan> plansWith(Plan plan, Shape Plan::* pass,
                                            const std::vector<Shape>& shapes) const {
    std::vector<Plan> plans;
    for (const Shape& shape : shapes) {
      plan.*pass = shape;
      if (!hasSameShapes(plan, plan_) && fitsCard(plan, *card_) &&
          shape.blocksPerMultiprocessor <= mostBlocks(plan, shape, *card_))
        plans.push_back(plan);
    }
    return plans;
  }

  // Those of one cost have the same radices in another order, which seldom matters, so the first stands for
  // all.
  [[nodiscard]] std::vector<Plan> cheapest(const std::vector<Plan>& plans, std::size_t count) const {
    constexpr double kGrain = 1e-6;
    std::map<long long, Plan> byCost;
    for (const Plan& plan : plans) byCost.emplace(std::llround(roughCostOf(plan, *card_) / kGrain), plan);
    std::vector<Plan> first;
    for (const auto& [cost, plan] : byCost) {
      if (first.size() < count) first.push_back(plan);
    }
    return first;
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
  const std::size_t reserved = card.capability >= kFirstCapabilityThatReserves ? kReservedSharedBytes : 0;
  const std::size_t room = card.sharedBytesPerMultiprocessor / (plan.sharedBytes(shape) + reserved);
  return static_cast<int>(
      std::clamp<std::size_t>(room, 1, std::min(kMostBlocks, kMostThreads / shape.threads)));
}

std::vector<Plan> plansNear(const Plan& plan, const gpu::DeviceInfo& card) {
  const Proposals proposals(plan, card);
  const std::array kinds{proposals.otherSides(), proposals.otherRadices(&Plan::row, kOtherRows),
                         proposals.otherRadices(&Plan::column, kOfEachKind),
                         proposals.otherLaunches(&Plan::row), proposals.otherLaunches(&Plan::column)};
  // The best of each kind before the second best of any, since a search may have little time.
  std::vector<Plan> plans;
  for (std::size_t rank = 0; rank < kOtherRows; ++rank) {
    for (const std::vector<Plan>& kind : kinds) {
      const auto isSame = [&](const Plan& other) { return hasSameShapes(other, kind[rank]); };
      if (rank < kind.size() && std::ranges::none_of(plans, isSame)) plans.push_back(kind[rank]);
    }
  }
  return plans;
}

}  // namespace culehmer
