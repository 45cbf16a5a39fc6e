#include "primality/proof/proving.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/hashes.h"
#include "math/proof_layout.h"
#include "primality/proof/proof.h"
#include "primality/proof/term_chain.h"

namespace culehmer {
namespace {

// False if a proof can be built, but holds at no power. `proof` is then left with no middles.
bool buildVerified(Proof& proof, const PrpTerm& last, const ProofStore& store, Calculator& calculator,
                   UserLink& user) {
  const TermSource terms = [&](std::uint64_t iteration) { return store.load(iteration); };
  // The first failure may be the card's slip. After that, a term must have been wrong when it was saved.
  for (int tries = 0; tries < 2; ++tries) {
    proof.parts = {buildProof(last, store.power(), terms, calculator)};
    if (proof.power() == 0 || proofHolds(proof, calculator) || calculator.isStopped()) return true;
    user.warn(fmt::format("the proof of power {} does not hold", proof.power()));
  }
  do {
    proof.parts.front().middles.pop_back();
  } while (proof.power() != 0 && !proofHolds(proof, calculator));
  return proof.power() != 0;
}

PrpTerm lastSoundTermUpTo(const PrpTerm& last, const ProofStore& store, Calculator& calculator) {
  std::vector<std::uint64_t> iterations;
  for (const auto& [iteration, level] : proofPoints(last.exponent, store.power()))
    iterations.push_back(iteration);
  iterations.push_back(last.iteration);
  const TermSource terms = [&](std::uint64_t iteration) {
    return iteration == last.iteration ? last.value : store.load(iteration);
  };
  return lastSoundTerm(last.exponent, iterations, terms, calculator);
}

}  // namespace

unsigned chooseProofPower(const PrpCheckpoint& from, std::optional<unsigned> asked, const ProofStore& store,
                          UserLink& user) {
  const std::uint64_t exponent = from.term.exponent;
  const bool isNew = from.term.iteration == 0;
  const unsigned possible = isNew ? highestProofPower(exponent) : from.proofPower;
  if (asked && *asked > possible) {
    user.warn(fmt::format("the proof's power can be at most {}, since the test is {}", possible,
                          isNew ? "so short" : "under way"));
  }
  if (asked || !isNew) return std::min(possible, asked.value_or(possible));

  const unsigned usual = usualProofPower(exponent);
  const unsigned affordable = store.affordablePower();
  if (affordable < usual) {
    user.warn(fmt::format("the usual proof of power {} would take over half of the free disk", usual));
  }
  return std::min(usual, affordable);
}

std::optional<std::variant<ProofReceipt, Refutation>> prove(const PrpTerm& last,
                                                            const std::vector<std::string>& factors,
                                                            ProofStore& store, const Workshop& workshop) {
  const unsigned planned = store.power();
  if (planned == 0) return ProofReceipt();
  UserLink& user = workshop.user;
  user.say(fmt::format("Building and verifying the proof of power {}.", planned));
  Proof proof{.exponent = last.exponent, .factors = factors};
  PrpTerm lastSound;
  const auto build = [&](Calculator& calculator) {
    const bool isInDoubt = !buildVerified(proof, last, store, calculator, user);
    lastSound = isInDoubt ? lastSoundTermUpTo(last, store, calculator) : last;
  };
  if (!workshop.calculate(build, planned)) return std::nullopt;
  if (lastSound.iteration != last.iteration) return Refutation{std::move(lastSound)};

  const std::string bytes = encodeProof(proof);
  if (proof.power() == 0 || !store.saveProof(bytes)) {
    user.warn("the result goes without a proof");
    return ProofReceipt();
  }
  if (proof.power() < planned) user.warn(fmt::format("the proof's power is lowered to {}", proof.power()));
  return ProofReceipt{.power = proof.power(), .md5 = inHex(md5(bytes))};
}

std::optional<PrpTerm> recoverFromTerms(const ProofStore& store, const Workshop& workshop) {
  workshop.user.say("There is no checkpoint, but there are terms for the proof. Checking them.");
  const TermSource terms = [&](std::uint64_t iteration) { return store.load(iteration); };
  PrpTerm lastSound;
  const auto search = [&](Calculator& calculator) {
    lastSound = lastSoundTerm(workshop.exponent, store.unbrokenIterations(), terms, calculator);
  };
  if (!workshop.calculate(search, store.power())) return std::nullopt;
  return lastSound;
}

}  // namespace culehmer
