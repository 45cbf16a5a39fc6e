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

enum class Verdict : std::uint8_t { kComposite, kProbablePrime };

// Nothing if a stop was requested first.
std::optional<Verdict> judge(const PrpTerm& last, const std::vector<std::string>& factors,
                             const CalculatorSource& calculators) {
  const mpz_class knownPart = productOf(factors);
  mpz_class expected = kPrpBase * kPrpBase;
  const auto raise = [&](Calculator& calculator) {
    const auto formula = [&] {
      calculator.write(0, kPrpBase);
      calculator.raise(0, knownPart + 1, 1);
    };
    expected = calculator.workOutTwice(formula, 0, "the known factors' power of 3").value;
  };
  if (!factors.empty() && !calculators.calculate(raise)) return std::nullopt;
  return isProbablePrime(last, knownPart, expected) ? Verdict::kProbablePrime : Verdict::kComposite;
}

// A test with no checkpoint may still have terms for its proof. False if a stop was requested first.
bool recoverIfNeeded(PrpHistory& history, ProofStore& proofStore, const CalculatorSource& calculators) {
  const unsigned powerOnDisk = proofStore.powerOnDisk();
  if (history.lastGoodIteration() != 0 || powerOnDisk == 0) return true;
  proofStore.keepFor(powerOnDisk);
  std::optional<PrpTerm> recovered = recoverFromTerms(proofStore, calculators);
  if (!recovered) return false;
  history.setProofPower(powerOnDisk);
  history.goOnFrom(std::move(*recovered));
  return true;
}

// Fills in what the last term says. False if a stop was requested first. Throws as a failed check does.
bool conclude(PrpResult& result, PrpHistory& history, ProofStore& proofStore, EngineSource& engines,
              UserLink& user) {
  const PrpCheckpoint& last = history.checked();
  const CalculatorSource calculators{result.exponent, engines, user, last.term.iteration, last.floor};
  const std::optional<Verdict> verdict = judge(last.term, result.factors, calculators);
  if (!verdict) return false;
  requireIntact(last.term);

  // A proof is worth waiting for, but not for longer than the test took.
  const Seconds patience =
      std::clamp<Seconds>(last.elapsed, std::chrono::milliseconds(1), std::chrono::hours(1));
  auto proof = prove(last.term, result.factors, proofStore, calculators, patience);
  if (!proof) return false;
  if (auto* const refutation = std::get_if<Refutation>(&*proof)) {
    ++history.errors().gerbicz;
    history.goOnFrom(std::move(refutation->lastSound));
    throw Setback("no proof holds, so the test has gone wrong");
  }
  result.isPrime = verdict == Verdict::kProbablePrime;
  result.residue = fermatResidue(last.term);
  result.proof = std::get<ProofReceipt>(*proof);
  requireIntact(last.term);
  return true;
}

}  // namespace

std::optional<Finished<PrpResult>> runPrpTest(const PrpStart& start, PrpStore& store, ProofStore& proofStore,
                                              EngineSource& engines, UserLink& user) {
  PrpHistory history(firstPrpTerm(start.exponent), start.exponent, {&store, &proofStore});
  if (!recoverIfNeeded(history, proofStore, {start.exponent, engines, user})) return std::nullopt;
  proofStore.keepFor(chooseProofPower(history.checked(), start.proofPower, proofStore, user));
  history.setProofPower(proofStore.power());
  user.say(openingLine(start, proofStore.power()));

  TestLoop loop(history.plan(kPrpName), history, engines, user);
  PrpResult result{.exponent = start.exponent, .factors = start.factors};
  if (!loop.run([&] { return conclude(result, history, proofStore, engines, user); })) return std::nullopt;
  return loop.finished(std::move(result));
}

std::optional<FinishedTrial> runPrpTrial(std::uint64_t exponent, std::uint64_t iterations,
                                         EngineSource& engines, UserLink& user) {
  PrpHistory history(firstPrpTerm(exponent), iterations, {});
  TestLoop loop(history.plan(kPrpName), history, engines, user);
  return loop.runTrial([&] {
    const std::uint64_t res64 = low64(history.checked().term.value);
    requireIntact(history.checked().term);
    return res64;
  });
}

std::optional<Verification> verifyProof(const Proof& proof, EngineSource& engines, UserLink& user) {
  const CalculatorSource calculators{proof.exponent, engines, user};
  bool holds = false;
  // One failure may be the card's slip, so it gets a second try on a new engine.
  for (int tries = 0; tries < 2 && !holds; ++tries) {
    if (!calculators.calculate([&](Calculator& calculator) { holds = proofHolds(proof, calculator); }))
      return std::nullopt;
  }
  if (!holds) return Verification();
  const PrpTerm last{
      .exponent = proof.exponent, .iteration = proof.exponent, .value = proof.parts.back().last};
  const std::optional<Verdict> verdict = judge(last, proof.factors, calculators);
  if (!verdict) return std::nullopt;
  return Verification{
      .holds = true, .isPrime = verdict == Verdict::kProbablePrime, .res64 = low64(fermatResidue(last))};
}

}  // namespace culehmer
