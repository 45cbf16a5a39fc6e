// The methods that one card can run, and which of them is best for an exponent.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cufftbench/choice/rating.h"

namespace culehmer {

class Catalog {
 public:
  // `tuned` is what -cufftbench measured on this card; it may be empty.
  Catalog(const gpu::DeviceInfo& card, std::span<const Rating> tuned);

  // The fastest safe one of that engine, or of either for kAuto, with more than `longerThan` words.
  [[nodiscard]] std::optional<Method> best(std::uint64_t exponent, EngineKind engine,
                                           std::uint64_t longerThan) const;

  // For any method that exists.
  [[nodiscard]] Rating ratingOf(const Method& method) const;

  [[nodiscard]] bool isTuned(const Method& method) const;

 private:
  std::vector<Rating> builtIn_;
  std::vector<Rating> tuned_;
};

}  // namespace culehmer
