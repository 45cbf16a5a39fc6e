#include "kinds/prp/proving.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/hashes.h"
#include "kinds/prp/proof.h"
#include "kinds/prp/term_chain.h"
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
    if (proof.power() == 0 || built.holds(calculator) || calculator.isStopped()) return true;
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
                                        const TermSource& terms, Calculator& calculator) {
  const std::size_t mostLost = (points.size() + 1) / 8;
  Iterations readable;
  for (std::size_t lost = 0; const std::uint64_t iteration : points) {
    if (calculator.isStopped()) return std::nullopt;
    if (store.has(iteration) && terms(iteration)) {
      readable.push_back(iteration);
    } else if (++lost > mostLost) {
      return std::nullopt;
    }
  }
  return readable;
}

PrpTerm lastSoundTermUpTo(const PrpTerm& last, Iterations iterations, const TermSource& stored,
                          Calculator& calculator) {
  iterations.push_back(last.iteration);
  const TermSource terms = [&](std::uint64_t iteration) {
    return iteration == last.iteration ? last : stored(iteration);
  };
  return lastSoundTerm(last.exponent, iterations, terms, calculator);
}

}  // namespace

std::optional<std::variant<ProofReceipt, Refutation>> prove(const PrpTerm& last,
                                                            const std::vector<std::string>& factors,
                                                            ProofStore& store,
                                                            const CalculatorSource& calculators,
                                                            Seconds patience) {
  const unsigned planned = store.power();
  if (planned == 0) return ProofReceipt();
  UserLink& user = calculators.user;
  user.say(fmt::format("Building and verifying the proof of power {}.", planned));
  BuiltProof built{{.exponent = last.exponent, .factors = factors}};
  const Proof& proof = built.proof;
  Patience withTerms = user.patience(patience);
  const TermSource terms = [&](std::uint64_t iteration) { return store.load(iteration, withTerms); };
  PrpTerm lastSound;
  const auto build = [&](Calculator& calculator) {
    std::optional<Iterations> toCheck;
    if (!buildVerified(built, last, planned, terms, calculator, user)) {
      toCheck = pointsOf(last.exponent, planned);
    } else if (proof.power() == 0) {
      // The middle term is lost, but the others can still vouch for the result.
      toCheck = enoughToCheck(pointsOf(last.exponent, planned), store, terms, calculator);
    }
    lastSound = toCheck ? lastSoundTermUpTo(last, *toCheck, terms, calculator) : last;
  };
  if (!calculators.calculate(build, prpWorkload(planned))) return std::nullopt;
  if (lastSound.iteration != last.iteration) return Refutation{std::move(lastSound)};

  const std::string bytes = encodeProof(proof);
  if (proof.power() != 0 && md5(bytes) != built.digest)
    throw ChecksumFailure("the proof changed in the computer's own memory");
  Patience withProof = user.patience(patience);
  if (proof.power() == 0 || !store.saveProof(bytes, withProof)) {
    if (user.stopRequested()) return std::nullopt;
    user.warn("the result goes without a proof");
    return ProofReceipt();
  }
  if (proof.power() < planned) user.warn(fmt::format("the proof's power is lowered to {}", proof.power()));
  return ProofReceipt{.power = proof.power(), .md5 = inHex(built.digest)};
}

std::optional<PrpTerm> recoverFromTerms(ProofStore& store, const CalculatorSource& calculators) {
  calculators.user.say("There is no checkpoint, but there are terms for the proof. Checking them.");
  Patience withTerms = calculators.user.patience(kPatienceAtTheStart);
  const TermSource terms = [&](std::uint64_t iteration) { return store.load(iteration, withTerms); };
  PrpTerm lastSound;
  const auto search = [&](Calculator& calculator) {
    lastSound = lastSoundTerm(calculators.exponent, store.unbrokenIterations(), terms, calculator);
  };
  if (!calculators.calculate(search, prpWorkload(store.power()))) return std::nullopt;
  return lastSound;
}

}  // namespace culehmer
