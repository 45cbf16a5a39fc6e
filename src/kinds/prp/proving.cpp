#include "kinds/prp/proving.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "common/hashes.h"
#include "kinds/prp/proof.h"
#include "math/proof_layout.h"

namespace culehmer {
namespace {

// For a term that cannot be read, before the work that came after it is given up.
constexpr Seconds kPatienceAtTheStart = std::chrono::minutes(1);

struct BuiltProof {
  // The digest is taken first, so that the verdict is on the bytes that will be written.
  bool holds(Calculator& calculator) {
    digest = md5(encodeProof(proof));
    return proofHolds(proof, calculator);
  }

  Proof proof;
  std::string digest{};
};

// False if a proof can be built, but holds at no power. It is then left with no middles.
bool buildVerified(BuiltProof& built, const PrpTerm& last, unsigned power, const TermSource& terms,
                   Calculator& calculator, UserLink& user) {
  Proof& proof = built.proof;
  // The first failure may be the card's slip. After that, a term must have been wrong when it was saved.
  for (int tries = 0; tries < 2; ++tries) {
    proof.parts = {buildProof(last, power, terms, calculator)};
    if (proof.power() == 0 || built.holds(calculator)) return true;
    user.warn(fmt::format("the proof of power {} does not hold", proof.power()));
  }
  do {
    proof.parts.front().middles.pop_back();
  } while (proof.power() != 0 && !built.holds(calculator));
  return proof.power() != 0;
}

using Iterations = std::vector<std::uint64_t>;

Iterations pointsOf(std::uint64_t exponent, unsigned power) {
  Iterations points;
  for (const auto& [iteration, level] : proofPoints(exponent, power)) points.push_back(iteration);
  return points;
}

// Those whose terms can be read. A check must square its way across the others, so it is nothing if that
// would repeat over an eighth of the test.
std::optional<Iterations> enoughToCheck(const Iterations& points, const ProofStore& store,
                                        const TermSource& terms, UserLink& user) {
  const std::size_t mostLost = (points.size() + 1) / 8;
  Iterations readable;
  for (std::size_t lost = 0; const std::uint64_t iteration : points) {
    user.heedStop();
    if (store.has(iteration) && terms(iteration)) {
      readable.push_back(iteration);
    } else if (++lost > mostLost) {
      return std::nullopt;
    }
  }
  return readable;
}

constexpr Register kEarlier = 0;  // the product of the terms at which the gaps begin
constexpr Register kLater = 1;    // and of those at which they end
constexpr Register kLink = 2;     // the term in hand

std::uint64_t smallestGap(std::uint64_t from, std::span<const std::uint64_t> iterations) {
  std::uint64_t smallest = UINT64_MAX;
  for (const std::uint64_t next : iterations) smallest = std::min(smallest, next - std::exchange(from, next));
  return smallest;
}

// The term at the last of `iterations`, if all of theirs follow from `term`.
//
// Each term is the one before it, squared g times for a gap of g iterations, and the gaps are all but equal.
// So the product of many terms, squared g times, is the product of their successors: a whole run of terms is
// checked for the price of one gap.
std::optional<PrpTerm> follow(PrpTerm term, std::span<const std::uint64_t> iterations,
                              const TermSource& terms, Calculator& calculator) {
  const std::uint64_t gap = smallestGap(term.iteration, iterations);
  calculator.showProgress(fmt::format("Checking the terms up to iteration {}", iterations.back()),
                          gap + 2 * iterations.size());
  calculator.write(kEarlier, 1);
  calculator.write(kLater, 1);
  calculator.write(kLink, term.value);
  for (const std::uint64_t next : iterations) {
    std::optional<PrpTerm> later = terms(next);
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

// The last term up to which each follows from the one before, from R(0) on through `iterations`, which rise.
// A term that has been lost ends the chain.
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

}  // namespace

std::variant<ProofReceipt, Refutation> prove(const PrpTerm& last, const std::vector<std::string>& factors,
                                             ProofStore& store, const CalculatorSource& calculators,
                                             Seconds patience) {
  const unsigned planned = store.power();
  if (planned == 0) return ProofReceipt();
  UserLink& user = calculators.user;
  user.say(fmt::format("Building and verifying the proof of power {}.", planned));
  BuiltProof built{{.exponent = last.exponent, .factors = factors}};
  const Proof& proof = built.proof;
  Patience withTerms = user.patience(patience);
  const TermSource terms = [&](std::uint64_t iteration) {
    return iteration == last.iteration ? last : store.load(iteration, withTerms);
  };
  PrpTerm lastSound;
  const auto build = [&](Calculator& calculator) {
    std::optional<Iterations> toCheck;
    if (!buildVerified(built, last, planned, terms, calculator, user)) {
      toCheck = pointsOf(last.exponent, planned);
    } else if (proof.power() == 0) {
      // The middle term is lost, but the others can still vouch for the result.
      toCheck = enoughToCheck(pointsOf(last.exponent, planned), store, terms, user);
    }
    if (toCheck) toCheck->push_back(last.iteration);
    lastSound = toCheck ? lastSoundTerm(last.exponent, *toCheck, terms, calculator) : last;
  };
  calculators.calculate(build, prpWorkload(planned));
  if (lastSound.iteration != last.iteration) return Refutation{std::move(lastSound)};

  const std::string bytes = encodeProof(proof);
  if (proof.power() != 0 && md5(bytes) != built.digest)
    throw ChecksumFailure("the proof changed in the computer's own memory");
  Patience withProof = user.patience(patience);
  if (proof.power() == 0 || !store.saveProof(bytes, withProof)) {
    user.heedStop();
    user.warn("the result goes without a proof");
    return ProofReceipt();
  }
  if (proof.power() < planned) user.warn(fmt::format("the proof's power is lowered to {}", proof.power()));
  return ProofReceipt{.power = proof.power(), .md5 = inHex(built.digest)};
}

PrpTerm recoverFromTerms(ProofStore& store, const CalculatorSource& calculators) {
  calculators.user.say("There is no checkpoint, but there are terms for the proof. Checking them.");
  Iterations unbroken = pointsOf(calculators.exponent, store.power());
  unbroken.erase(std::ranges::find_if_not(unbroken, std::bind_front(&ProofStore::has, &store)),
                 unbroken.end());
  Patience withTerms = calculators.user.patience(kPatienceAtTheStart);
  const TermSource terms = [&](std::uint64_t iteration) { return store.load(iteration, withTerms); };
  PrpTerm lastSound;
  const auto search = [&](Calculator& calculator) {
    lastSound = lastSoundTerm(calculators.exponent, unbroken, terms, calculator);
  };
  calculators.calculate(search, prpWorkload(store.power()));
  return lastSound;
}

}  // namespace culehmer
