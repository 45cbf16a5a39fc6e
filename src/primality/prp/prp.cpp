#include "primality/prp/prp.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/errors.h"
#include "common/hashes.h"
#include "math/mersenne.h"
#include "math/numbers.h"
#include "primality/loop/setback.h"
#include "primality/proof/proof.h"
#include "primality/proof/proof_power.h"
#include "primality/proof/proving.h"
#include "primality/prp/prp_history.h"

namespace culehmer {
namespace {

PrpTerm firstPrpTerm(std::uint64_t exponent) {
  return {.exponent = exponent, .iteration = 0, .value = kPrpBase};
}

// The newest checkpoint on the way from `first` to `lastIteration`, or else `first`.
PrpCheckpoint resume(const PrpTerm& first, std::uint64_t lastIteration, PrpStore& store) {
  std::vector<PrpCheckpoint> saved = store.load([&](const PrpCheckpoint& checkpoint) {
    if (checkpoint.origin != low64(first.value)) throw InputError("comes from another start value");
    if (checkpoint.term.iteration > lastIteration) throw InputError("is past the last iteration");
  });
  if (saved.empty()) return {.term = first, .origin = low64(first.value)};
  return std::move(saved.front());
}

std::string openingLine(const PrpStart& start, unsigned power) {
  const std::string number = numberName(start.exponent, start.factors);
  if (power == 0) return fmt::format("PRP test of {}, with no proof.", number);
  const std::uint64_t mebibytes = (proofTermBytes(start.exponent, power) >> 20) + 1;
  return fmt::format("PRP test of {}, with a proof of power {} that needs up to {} MiB of disk.", number,
                     power, mebibytes);
}

// No Gerbicz check covers this, so it is worked out twice.
mpz_class powerOfThree(const mpz_class& power, Calculator& calculator) {
  const auto once = [&] {
    calculator.write(0, kPrpBase);
    calculator.raise(0, power, 1);
    return calculator.read(0);
  };
  mpz_class first = once();
  if (first != once() && !calculator.isStopped())
    throw Setback("the known factors' power of 3 came out two ways");
  return first;
}

std::optional<bool> judge(const PrpTerm& last, const std::vector<std::string>& factors,
                          const CalculatorSource& calculators) {
  const mpz_class knownPart = productOf(factors);
  mpz_class expected = kPrpBase * kPrpBase;
  const auto raise = [&](Calculator& calculator) { expected = powerOfThree(knownPart + 1, calculator); };
  if (!factors.empty() && !calculators.calculate(raise)) return std::nullopt;
  return isProbablePrime(last, knownPart, expected);
}

// PrimeNet reads the digest as a number, lowest byte first.
std::string certificationHash(const PrpTerm& last) {
  std::string digest = sha3(Mersenne(last.exponent).toBytes(last.value));
  std::ranges::reverse(digest);
  return inHex(digest);
}

// From a checkpoint, or else from the terms for the proof, or else from R(0). Nothing for a stop.
std::optional<PrpCheckpoint> startingState(const PrpStart& start, PrpStore& store, ProofStore& proofStore,
                                           const CalculatorSource& calculators) {
  PrpCheckpoint from = resume(firstPrpTerm(start.exponent), start.exponent, store);
  const unsigned powerOnDisk = proofStore.powerOnDisk();
  if (from.term.iteration == 0 && powerOnDisk != 0) {
    proofStore.keepFor(powerOnDisk);
    std::optional<PrpTerm> recovered = recoverFromTerms(proofStore, calculators);
    if (!recovered) return std::nullopt;
    from.term = std::move(*recovered);
    from.proofPower = powerOnDisk;
  }
  from.proofPower = chooseProofPower(from, start.proofPower, proofStore, calculators.user);
  proofStore.keepFor(from.proofPower);
  return from;
}

// Both checkpoints lie past the fault, so both are replaced.
PrpCheckpoint goBack(PrpCheckpoint state, const Refutation& refutation, PrpStore& store) {
  state.term = refutation.lastSound;
  ++state.errors.gerbicz;
  store.overwrite(state);
  store.save(state);
  return state;
}

}  // namespace

std::optional<Finished<PrpResult>> runPrpTest(const PrpStart& start, PrpStore& store, ProofStore& proofStore,
                                              EngineSource& engines, UserLink& user) {
  constexpr int kMostRefutations = 3;
  std::optional<PrpCheckpoint> from =
      startingState(start, store, proofStore, {start.exponent, engines, user});
  if (!from) return std::nullopt;
  user.say(openingLine(start, proofStore.power()));
  for (int refutations = 0; refutations < kMostRefutations; ++refutations) {
    PrpHistory history(*from, start.exponent, {&store, &proofStore});
    TestLoop loop(history.plan(WorkType::kPrp), history, engines, user);
    if (!loop.run()) return std::nullopt;

    const PrpCheckpoint& last = history.checked();
    const CalculatorSource calculators{start.exponent, engines, user, last.term.iteration, last.floor};
    // A proof is worth waiting for, but not for longer than the test took.
    const Seconds patience = std::min<Seconds>(last.elapsed, std::chrono::hours(1));
    // The findings are taken before the proof is made, so that it vouches for the term that they came from.
    const mpz_class residue = fermatResidue(last.term);
    const std::optional<bool> isPrime = judge(last.term, start.factors, calculators);
    const auto proof =
        isPrime ? prove(last.term, start.factors, proofStore, calculators, patience) : std::nullopt;
    if (!isPrime || !proof) return std::nullopt;
    if (const auto* const refutation = std::get_if<Refutation>(&*proof)) {
      from = goBack(last, *refutation, store);
      user.warn(fmt::format("no proof holds, so the test has gone wrong; going back to iteration {}",
                            refutation->lastSound.iteration));
      continue;
    }
    return Finished<PrpResult>{.result = {.exponent = start.exponent,
                                          .factors = start.factors,
                                          .isPrime = *isPrime,
                                          .residue = residue,
                                          .length = loop.meter().statistics().length,
                                          .errors = last.errors,
                                          .proof = std::get<ProofReceipt>(*proof)},
                               .elapsed = loop.meter().elapsed()};
  }
  throw std::runtime_error(
      fmt::format("M{}: no proof holds; giving up after {} tries", start.exponent, kMostRefutations));
}

std::optional<FinishedTrial> runPrpTrial(std::uint64_t exponent, std::uint64_t iterations,
                                         EngineSource& engines, UserLink& user) {
  PrpHistory history({.term = firstPrpTerm(exponent)}, iterations, {});
  TestLoop loop(history.plan(WorkType::kPrp), history, engines, user);
  if (!loop.run()) return std::nullopt;
  return FinishedTrial{.res64 = low64(history.checked().term.value),
                       .statistics = loop.meter().statistics(),
                       .errors = history.checked().errors};
}

std::optional<Finished<CertResult>> runCertification(const PrpTerm& first, std::uint64_t squarings,
                                                     PrpStore& store, EngineSource& engines, UserLink& user) {
  PrpCheckpoint from = resume(first, squarings, store);
  from.proofPower = 0;
  PrpHistory history(std::move(from), squarings, {.checkpoints = &store});
  TestLoop loop(history.plan(WorkType::kCert), history, engines, user);
  user.say(fmt::format("Certification of M{}, by {} squarings.", first.exponent, squarings));
  if (!loop.run()) return std::nullopt;
  return Finished<CertResult>{.result = {.exponent = first.exponent,
                                         .squarings = squarings,
                                         .hash = certificationHash(history.checked().term),
                                         .length = loop.meter().statistics().length,
                                         .errors = history.checked().errors},
                              .elapsed = loop.meter().elapsed()};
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
  const std::optional<bool> isPrime = judge(last, proof.factors, calculators);
  if (!isPrime) return std::nullopt;
  return Verification{.holds = true, .isPrime = *isPrime, .res64 = low64(fermatResidue(last))};
}

}  // namespace culehmer
