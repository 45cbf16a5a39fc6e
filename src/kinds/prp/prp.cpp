#include "kinds/prp/prp.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "kinds/prp/proof.h"
#include "kinds/prp/proof_power.h"
#include "kinds/prp/proving.h"
#include "kinds/prp/prp_history.h"
#include "loop/setback.h"
#include "math/mersenne.h"
#include "math/numbers.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

PrpTerm firstPrpTerm(std::uint64_t exponent) {
  return {.exponent = exponent, .iteration = 0, .value = kPrpBase};
}

std::string openingLine(const PrpStart& start, unsigned power) {
  const std::string number = numberName(start.exponent, start.factors);
  if (power == 0) return fmt::format("PRP test of {}, with no proof.", number);
  const std::uint64_t mebibytes = (proofTermBytes(start.exponent, power) >> 20) + 1;
  return fmt::format("PRP test of {}, with a proof of power {} that needs up to {} MiB of disk.", number,
                     power, mebibytes);
}

// Fills in the verdict and the residue. The seal is tested last, so that it vouches for what was read.
void judge(PrpResult& result, const PrpTerm& last, const CalculatorSource& calculators) {
  const mpz_class knownPart = productOf(result.factors);
  mpz_class expected = kPrpBase * kPrpBase;
  const auto raise = [&](Calculator& calculator) {
    const auto formula = [&] {
      calculator.write(0, kPrpBase);
      calculator.raise(0, knownPart + 1, 1);
    };
    expected = calculator.workOutTwice(formula, 0, "the known factors' power of 3").value;
  };
  if (!result.factors.empty()) calculators.calculate(raise);
  result.isPrime = isProbablePrime(last, knownPart, expected);
  result.residue = fermatResidue(last);
  requireIntact(last);
}

// Fills in what the last term says. Throws as a failed check does.
void conclude(PrpResult& result, PrpHistory& history, ProofStore& proofStore, EngineSource& engines,
              UserLink& user) {
  const PrpCheckpoint& last = history.checked();
  const CalculatorSource calculators{result.exponent, engines, user, last.term.iteration, last.floor};
  judge(result, last.term, calculators);
  // A proof is worth waiting for, but not for longer than the test took.
  const Seconds patience =
      std::clamp<Seconds>(last.elapsed, std::chrono::milliseconds(1), std::chrono::hours(1));
  auto proof = prove(last.term, result.factors, proofStore, calculators, patience);
  if (auto* const refutation = std::get_if<Refutation>(&proof)) {
    ++history.errors().gerbicz;
    history.goOnFrom(std::move(refutation->lastSound));
    throw Setback("no proof holds, so the test has gone wrong");
  }
  result.proof = std::get<ProofReceipt>(proof);
}

}  // namespace

PrpResult runPrpTest(const PrpStart& start, PrpStore& store, ProofStore& proofStore, EngineSource& engines,
                     UserLink& user) {
  PrpHistory history(firstPrpTerm(start.exponent), start.exponent, {&store, &proofStore});
  if (const unsigned kept = history.lastGoodIteration() == 0 ? proofStore.powerOnDisk() : 0; kept != 0) {
    proofStore.keepFor(kept);
    history.setProofPower(kept);
    history.goOnFrom(recoverFromTerms(proofStore, {start.exponent, engines, user}));
  }
  proofStore.keepFor(chooseProofPower(history.checked(), start.proofPower, proofStore, user));
  history.setProofPower(proofStore.power());
  user.say(openingLine(start, proofStore.power()));

  TestLoop loop(history.plan(kPrpName), history, engines, user);
  PrpResult result{.exponent = start.exponent, .factors = start.factors};
  result.ran = loop.run([&] { conclude(result, history, proofStore, engines, user); });
  return result;
}

FinishedTrial runPrpTrial(std::uint64_t exponent, std::uint64_t iterations, EngineSource& engines,
                          UserLink& user) {
  PrpHistory history(firstPrpTerm(exponent), iterations, {});
  TestLoop loop(history.plan(kPrpName), history, engines, user);
  std::uint64_t res64 = 0;
  loop.run([&] {
    res64 = low64(history.checked().term.value);
    requireIntact(history.checked().term);
  });
  return {res64, loop.statistics(), history.errors()};
}

std::optional<PrpResult> verifyProof(const Proof& proof, EngineSource& engines, UserLink& user) {
  const CalculatorSource calculators{proof.exponent, engines, user};
  bool holds = false;
  // One failure may be the card's slip, so it gets a second try on a new engine.
  for (int tries = 0; tries < 2 && !holds; ++tries)
    calculators.calculate([&](Calculator& calculator) { holds = proofHolds(proof, calculator); });
  if (!holds) return std::nullopt;
  PrpResult shown{.exponent = proof.exponent, .factors = proof.factors};
  judge(shown, sealed(PrpTerm{proof.exponent, proof.exponent, proof.parts.back().last}), calculators);
  return shown;
}

}  // namespace culehmer
