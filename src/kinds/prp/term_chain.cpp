#include "kinds/prp/term_chain.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace culehmer {
namespace {

constexpr Register kEarlier = 0;  // the product of the terms at which the gaps begin
constexpr Register kLater = 1;    // and of those at which they end
constexpr Register kLink = 2;     // the term in hand

std::uint64_t smallestGap(std::uint64_t from, std::span<const std::uint64_t> iterations) {
  std::uint64_t smallest = UINT64_MAX;
  for (const std::uint64_t next : iterations) smallest = std::min(smallest, next - std::exchange(from, next));
  return smallest;
}

// The term at the last of `iterations`, if all of theirs follow from `term`.
std::optional<PrpTerm> follow(PrpTerm term, std::span<const std::uint64_t> iterations,
                              const TermSource& terms, Calculator& calculator) {
  const std::uint64_t gap = smallestGap(term.iteration, iterations);
  calculator.showProgress(fmt::format("Checking the terms up to iteration {}", iterations.back()),
                          gap + 2 * iterations.size());
  calculator.write(kEarlier, 1);
  calculator.write(kLater, 1);
  calculator.write(kLink, term.value);
  for (const std::uint64_t next : iterations) {
    std::optional<PrpTerm> later = calculator.isStopped() ? std::nullopt : terms(next);
    if (!later) return std::nullopt;
    calculator.square(kLink, next - term.iteration - gap);
    calculator.multiply(kEarlier, kLink);
    calculator.write(kLink, later->value);
    calculator.multiply(kLater, kLink);
    term = std::move(*later);
  }
  calculator.square(kEarlier, gap);
  const mpz_class reached = calculator.read(kEarlier);
  if (reached == 0 || reached != calculator.read(kLater)) return std::nullopt;  // a 0 would hide all else
  return term;
}

}  // namespace

PrpTerm lastSoundTerm(std::uint64_t exponent, std::span<const std::uint64_t> iterations,
                      const TermSource& terms, Calculator& calculator) {
  PrpTerm sound{.exponent = exponent, .iteration = 0, .value = kPrpBase};
  for (auto inDoubt = iterations; !inDoubt.empty();) {
    const std::size_t half = (inDoubt.size() + 1) / 2;
    if (std::optional<PrpTerm> reached = follow(sound, inDoubt.first(half), terms, calculator)) {
      sound = std::move(*reached);
      inDoubt = inDoubt.subspan(half);
    } else {
      inDoubt = inDoubt.first(half - 1);
    }
  }
  return sound;
}

}  // namespace culehmer
