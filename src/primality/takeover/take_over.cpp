#include "primality/takeover/take_over.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/errors.h"
#include "math/proof_layout.h"
#include "primality/loop/setback.h"
#include "primality/proof/calculator.h"
#include "primality/proof/proof_power.h"
#include "primality/takeover/candidates.h"

namespace culehmer {
namespace {

template <class Store>
std::uint64_t iterationIn(Store& store) {
  const auto checkpoints = store.load();
  return checkpoints.empty() ? 0 : checkpoints.front().term.iteration;
}

// The shift stays 0. A fresh one would pass off the iterations so far as independent of another unshifted
// test.
LlCheckpoint asCheckpoint(OwlSave save) {
  const OwlHeader& header = save.header;
  return {.term = {.exponent = header.exponent,
                   .iteration = header.iteration,
                   .shift = 0,
                   .shifted = std::move(save.value)},
          .elapsed = header.elapsed};
}

// With blocks of b, the save holds C = R(0) · R(b) ⋯ R(k − b). Squaring C b times moves each factor on by a
// block, so R(0) · C^(2^b) = C · R(k), and R(k) = 3 · C^(2^b − 1).
mpz_class termFromProduct(const OwlSave& save, Calculator& calculator) {
  const auto once = [&] {
    calculator.write(0, save.value);
    calculator.raise(0, (mpz_class(1) << static_cast<mp_bitcnt_t>(save.header.block)) - 1, 1);
    calculator.write(1, kPrpBase);
    calculator.multiply(0, 1);
    return calculator.read(0);
  };
  // The save vouches for the low 64 bits only, and no Gerbicz check covers this, so it is worked out twice.
  mpz_class term = once();
  if (term != once() && !calculator.isStopped()) throw Setback("the other program's term came out two ways");
  return term;
}

// The highest power, up to `wanted`, whose terms so far could all be copied. A stop request cuts it short.
unsigned copyProofTerms(const OwlFiles& theirs, const PrpTerm& reached, unsigned wanted, ProofStore& store,
                        UserLink& user) {
  if (wanted != 0) user.say(fmt::format("Copying the terms for a proof of power {}.", wanted));
  const auto points = proofPoints(reached.exponent, wanted);
  store.keepFor(wanted);
  for (unsigned level = 0; level < store.power(); ++level) {
    try {
      for (const auto& [iteration, itsLevel] : points) {
        if (itsLevel != level || iteration > reached.iteration || user.stopRequested()) continue;
        store.save({.exponent = reached.exponent,
                    .iteration = iteration,
                    .value = iteration == reached.iteration ? reached.value : theirs.proofTerm(iteration)});
      }
    } catch (const InputError& trouble) {
      user.warn(fmt::format("the proof's term {}, so the power that is left is {}{}", trouble.what(), level,
                            level == 0 ? ", which means no proof" : ""));
      store.keepFor(level);
    }
  }
  store.flush();
  return store.power();
}

unsigned wantedPower(std::uint64_t exponent, std::optional<unsigned> asked, const ProofStore& store) {
  return asked ? std::min(*asked, highestProofPower(exponent))
               : std::min(usualProofPower(exponent), affordableProofPower(exponent, store.freeBytes()));
}

}  // namespace

// The test gives any checkpoint that it loads the Jacobi check, while it goes on. So the save before is taken
// too, to fall back on.
void takeOverLlTest(const TestFiles& files, LlStore& store, UserLink& user) {
  Candidates candidates(files, WorkType::kLl, [&] { return iterationIn(store); }, user);
  std::optional<OwlSave> newest = candidates.next();
  if (!newest) {
    candidates.tookNothing();
    return;
  }
  const std::string name = candidates.name();
  const std::uint64_t iteration = newest->header.iteration;
  if (std::optional<OwlSave> before = candidates.next()) store.save(asCheckpoint(std::move(*before)));
  store.save(asCheckpoint(std::move(*newest)));
  candidates.tookOver(name, iteration, !store.isBehind());
}

bool takeOverPrpTest(const TestFiles& files, std::optional<unsigned> proofPower, PrpStore& store,
                     ProofStore& proofStore, EngineSource& engines, UserLink& user) {
  Candidates candidates(files, WorkType::kPrp, [&] { return iterationIn(store); }, user);
  while (const std::optional<OwlSave> save = candidates.next()) {
    const OwlHeader& header = save->header;
    PrpTerm term{.exponent = files.exponent, .iteration = header.iteration, .value = 0};
    const CalculatorSource calculators{files.exponent, engines, user, header.iteration};
    if (!calculators.calculate(
            [&](Calculator& calculator) { term.value = termFromProduct(*save, calculator); })) {
      return false;
    }
    // This is a Gerbicz check of the whole test so far. Wiped memory would pass it with zeros.
    if (term.value == 0 || low64(term.value) != header.res64) {
      user.warn(fmt::format("the save {} fails the Gerbicz check, and is not used", candidates.name()));
      continue;
    }
    const unsigned wanted = wantedPower(files.exponent, proofPower, proofStore);
    const unsigned power = copyProofTerms(candidates.theirs(), term, wanted, proofStore, user);
    if (user.stopRequested()) return false;
    store.save({.term = std::move(term),
                .proofPower = power,
                .elapsed = header.elapsed,
                .errors = {.gerbicz = header.failedChecks}});
    candidates.tookOver(candidates.name(), header.iteration, !store.isBehind());
    return true;
  }
  candidates.tookNothing();
  return true;
}

}  // namespace culehmer
