// How a plan departs from the built-in one, as the tuning file spells it: see docs/using/tuning.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/fused/passes/plan.cuh"

namespace culehmer {

struct Variant {
  // Nothing if the text is no variant's.
  static std::optional<Variant> parse(std::string_view text);

  [[nodiscard]] std::string text() const;

  // It may not be sound.
  [[nodiscard]] kernels::Plan appliedTo(kernels::Plan plan) const;

  std::optional<kernels::Shape> column{}, row{};
  bool otherCacheUse = false;
  bool unstaggered = false;
  bool otherPrefetch = false;
  bool halfThreads = false;
};

}  // namespace culehmer
