// The choices that one card can run, and which of them is best for an exponent.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cufftbench/choice/rating.h"

namespace culehmer {

class Catalog {
 public:
  // `tuned` is what has been measured on this card; it may be empty.
  Catalog(const Families& families, const gpu::DeviceInfo& card, std::span<const Rating> tuned);

  // The fastest safe one of those families, above the floor.
  [[nodiscard]] std::optional<EngineChoice> best(std::uint64_t exponent, const Families& among,
                                                 const LengthFloor& floor = {}) const;

  // All that are safe, the fastest first, going by the built-in times alone.
  [[nodiscard]] std::vector<Rating> builtInRanking(std::uint64_t exponent, const Families& among) const;

  // Those families that run on the card at this length, the fastest first.
  [[nodiscard]] std::vector<Rating> atLength(std::uint64_t length, const Families& among) const;

  // For any choice that runs on the card.
  [[nodiscard]] Rating ratingOf(const EngineChoice& choice) const;

  [[nodiscard]] bool isTuned(const EngineChoice& choice) const;

  // Whatever has been tuned.
  [[nodiscard]] Rating builtInRatingOf(const EngineChoice& choice) const;

 private:
  [[nodiscard]] std::uint64_t trustedLimit(const Rating& tuned) const;

  gpu::DeviceInfo card_;
  std::vector<Rating> builtIn_;
  std::vector<Rating> tuned_;
};

}  // namespace culehmer
