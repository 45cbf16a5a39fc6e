#include "engine/fused/plans/variant.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "common/text.h"
#include "engine/family.h"

namespace culehmer {
namespace {

using kernels::Shape;

constexpr std::array kSwitches{
    std::pair{"other-cache-use", &Variant::otherCacheUse}, std::pair{"unstaggered", &Variant::unstaggered},
    std::pair{"unclustered", &Variant::unclustered}, std::pair{"half-threads", &Variant::halfThreads}};

struct Percentage {
  std::string_view name;
  std::optional<int> Variant::* value;
  std::uint64_t most;
};

constexpr std::array kPercentages{Percentage{"keep", &Variant::keptPercent, 100},
                                  Percentage{"stagger", &Variant::staggerPercent, kMostStaggerPercent}};

std::string spell(std::string_view pass, const Shape& shape) {
  return fmt::format("{}={}x{}x{}x{}/{}/{}/{}", pass, shape.outer, shape.upper, shape.lower, shape.inner,
                     shape.lines, shape.threads, shape.blocksPerMultiprocessor);
}

// Nothing unless there are so many, each from 1 to `most`.
std::optional<std::vector<int>> numbersIn(std::span<const std::string_view> words, std::size_t count,
                                          std::uint64_t most) {
  std::vector<int> numbers;
  for (const std::string_view word : words) {
    const std::uint64_t number = wholeNumber(word).value_or(0);
    if (number == 0 || number > most) return std::nullopt;
    numbers.push_back(static_cast<int>(number));
  }
  return numbers.size() == count ? std::optional(numbers) : std::nullopt;
}

// The limits only keep a shape's sizes from overflowing. Whether it can run is for fitsCard to say.
bool takeShape(Variant& variant, std::string_view pass, std::string_view text) {
  if (pass != "columns" && pass != "rows") return false;
  const std::vector<std::string_view> pieces = split(text, '/');
  const auto radices = numbersIn(split(pieces[0], 'x'), 4, 99);
  const auto launch = numbersIn(std::span(pieces).subspan(1), 3, 9999);
  if (!radices || !launch) return false;
  (pass == "rows" ? variant.row : variant.column) =
      Shape{radices->at(0), radices->at(1), radices->at(2), radices->at(3),
            launch->at(0),  launch->at(1),  launch->at(2)};
  return true;
}

bool takeValue(Variant& variant, std::string_view part) {
  const std::vector<std::string_view> sides = split(part, '=');
  if (sides.size() != 2) return false;
  const auto* const known = std::ranges::find(kPercentages, sides[0], &Percentage::name);
  if (known == kPercentages.end()) return takeShape(variant, sides[0], sides[1]);
  const std::uint64_t percent = wholeNumber(sides[1]).value_or(UINT64_MAX);
  variant.*known->value = static_cast<int>(percent);
  return percent <= known->most;
}

}  // namespace

std::optional<Variant> Variant::parse(std::string_view text) {
  Variant variant;
  if (text == kUsualVariant) return variant;
  for (const std::string_view part : split(text, ',')) {
    const auto* const known =
        std::ranges::find_if(kSwitches, [&](const auto& one) { return one.first == part; });
    if (known != kSwitches.end()) {
      variant.*known->second = true;
    } else if (!takeValue(variant, part)) {
      return std::nullopt;
    }
  }
  return variant;
}

std::string Variant::text() const {
  std::vector<std::string> parts;
  if (column) parts.push_back(spell("columns", *column));
  if (row) parts.push_back(spell("rows", *row));
  for (const Percentage& each : kPercentages) {
    if (const std::optional<int> percent = this->*each.value)
      parts.push_back(fmt::format("{}={}", each.name, *percent));
  }
  for (const auto& [name, isOn] : kSwitches) {
    if (this->*isOn) parts.emplace_back(name);
  }
  return parts.empty() ? std::string(kUsualVariant) : fmt::format("{}", fmt::join(parts, ","));
}

kernels::Plan Variant::appliedTo(kernels::Plan plan) const {
  plan.column = column.value_or(plan.column);
  plan.row = row.value_or(plan.row);
  if (halfThreads) {
    plan.column = plan.column.withHalfThreads();
    plan.row = plan.row.withHalfThreads();
  }
  return plan;
}

}  // namespace culehmer
