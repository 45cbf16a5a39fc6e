// How a plan departs from the built-in one, as the tuning file spells it: see docs/using/tuning.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/fused/passes/plan.cuh"

namespace culehmer {

inline constexpr int kMostStaggerPercent = 400;

struct Variant {
  // Nothing if the text is no variant's.
  static std::optional<Variant> parse(std::string_view text);

  [[nodiscard]] std::string text() const;

  // It may not be sound.
  [[nodiscard]] kernels::Plan appliedTo(kernels::Plan plan) const;

  std::optional<kernels::Shape> column{}, row{};
  std::optional<int> keptPercent{};     // of the data, in the L2 cache
  std::optional<int> staggerPercent{};  // of the usual delay
  bool otherCacheUse = false;
  bool unstaggered = false;
  bool unclustered = false;
  bool halfThreads = false;
};

}  // namespace culehmer
