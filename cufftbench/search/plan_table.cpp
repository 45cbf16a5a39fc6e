#include "cufftbench/search/plan_table.h"

#include <algorithm>
#include <cmath>

#include "cufftbench/choice/round_off_limit.h"
#include "cufftbench/search/contender.h"

namespace culehmer {
namespace {

// With so many, nine in ten limits in double precision come out again within kNoiseBits in a word.
constexpr std::uint64_t kSquarings = 1500;
constexpr std::uint64_t kProducts = 300;
constexpr double kNoiseBits = 0.04;

// Where squares have parities, the products of a PRP test and its proof round worse, though they are fewer.
std::uint64_t limitForProducts(const std::shared_ptr<gpu::Device>& device, const EngineChoice& choice,
                               std::uint64_t exponent) {
  constexpr Register kProduct = 0;
  constexpr Register kFactor = 1;
  constexpr std::uint64_t kToFullSize = 33;
  const std::unique_ptr<Engine> engine = choice.open(device, exponent, {.multiplies = true});
  engine->write(kFactor, 3);
  static_cast<void>(engine->square(kFactor, kToFullSize));
  engine->copy(kProduct, kFactor);
  static_cast<void>(engine->square(kFactor, 1));
  RoundOff roundOff;
  while (roundOff.products < kProducts) roundOff += engine->multiply(kProduct, kFactor).roundOff;
  const std::uint64_t inTestAndProof = exponent / 400 + 40'000;
  return largestSafeExponent(choice, exponent, roundOff, inTestAndProof);
}

RatedLength measureRow(const std::shared_ptr<gpu::Device>& device, const EngineChoice& choice,
                       std::uint64_t knownLimit) {
  const std::shared_ptr<void> awake = device->stayAwake();
  const std::uint64_t exponent = justUnder(knownLimit, choice.length);
  const auto passes = static_cast<int>(kSquarings / passIterations(choice.length) + 1);
  const Rating squares = measureAt(exponent, Contender::kWorkload, device, choice, passes).rating;
  const std::uint64_t limit = std::min(squares.largestExponent, limitForProducts(device, choice, exponent));
  // Users' work lines name lengths, so a limit must not move by chance.
  const double change = static_cast<double>(limit) - static_cast<double>(knownLimit);
  const bool holds = std::abs(change) < kNoiseBits * static_cast<double>(choice.length);
  return {choice.length, holds ? knownLimit : limit, squares.microseconds};
}

}  // namespace

std::vector<std::string> measureTableRows(const std::shared_ptr<gpu::Device>& device, const Rating& best) {
  const auto& [family, length, fastest] = best.choice;
  std::vector<std::string> rows;
  for (const std::string& variant : family->variantsForTable(length, fastest))
    rows.push_back(
        family->tableRow(measureRow(device, {family, length, variant}, best.largestExponent), variant));
  return rows;
}

}  // namespace culehmer
