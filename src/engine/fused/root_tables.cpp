#include "engine/fused/root_tables.h"

namespace culehmer {

RootBuffers makeRootBuffers(gpu::Device& device, const kernels::Shape& shape) {
  const PrecisePowers roots = PrecisePowers::ofUnity(shape.length());
  std::vector<kernels::Complex> middle;
  for (std::int64_t m = 0; m < shape.middle; ++m) {
    for (int j = 0; j < shape.outer; ++j) middle.push_back(roots.rounded(m * shape.turn * j));
  }
  std::vector<kernels::Complex> turn;
  for (std::int64_t m = 0; m < shape.turn; ++m) {
    for (int task = 0; task < shape.turnTasks(); ++task)
      turn.push_back(roots.rounded(m * shape.firstPoint(task)));
  }
  return {.middle = {device, middle}, .turn = {device, turn}};
}

std::vector<kernels::Complex> makeRowTwists(const kernels::Plan& plan) {
  const PrecisePowers roots = PrecisePowers::ofUnity(plan.points());
  const kernels::Shape& shape = plan.row;
  std::vector<kernels::Complex> twists;
  for (std::int64_t k = 0; k < plan.pairs(); ++k) {
    for (int m = 0; m < shape.outer; ++m) twists.push_back(roots.rounded(k * m * shape.middle * shape.turn));
    for (int m = 0; m < shape.middle; ++m) twists.push_back(roots.nudge(k * m * shape.turn));
    for (int m = 0; m < shape.turn; ++m) twists.push_back(roots.nudge(k * m));
  }
  return twists;
}

}  // namespace culehmer
