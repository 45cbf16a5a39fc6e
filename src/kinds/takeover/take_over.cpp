#include "kinds/takeover/take_over.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/errors.h"
#include "kinds/prp/proof_power.h"
#include "kinds/takeover/candidates.h"
#include "loop/calculator.h"
#include "math/proof_layout.h"
#include "math/term_seal.h"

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
  return {.term = sealed(LlTerm{header.exponent, header.iteration, 0, std::move(save.value)}),
          .elapsed = header.elapsed};
}

// With blocks of b, the save holds C = R(0) · R(b) ⋯ R(k − b). Squaring C b times moves each factor on by a
// block, so R(0) · C^(2^b) = C · R(k), and R(k) = 3 · C^(2^b − 1).
PrpTerm termFromProduct(const OwlSave& save, Calculator& calculator) {
  const OwlHeader& header = save.header;
  const auto formula = [&] {
    calculator.write(0, save.value);
    calculator.raise(0, (mpz_class(1) << static_cast<mp_bitcnt_t>(header.block)) - 1, 1);
    calculator.write(1, kPrpBase);
    calculator.multiply(0, 1);
  };
  // The save vouches for the low 64 bits only.
  SealedResidue residue = calculator.workOutTwice(formula, 0, "the other program's term");
  return {header.exponent, header.iteration, std::move(residue.value),
          Place(header.exponent, header.iteration).sealWith(residue.seal)};
}

// Nothing is saved meanwhile, so it goes no further than a card does in minutes.
bool leadsTo(const PrpTerm& earlier, const PrpTerm& later, Calculator& calculator) {
  constexpr std::uint64_t kFurthest = 1'000'000;
  const std::uint64_t gap = later.iteration - earlier.iteration;
  if (gap > kFurthest) return false;
  calculator.showProgress("Confirming the save's iteration", gap);
  calculator.write(0, earlier.value);
  calculator.square(0, gap);
  return calculator.read(0) == later.value;
}

struct SoundSave {
  OwlFile file;
  OwlHeader header;
  PrpTerm term;
};

// The Gerbicz check says nothing of the iteration. For that a save needs its name, a term for the proof or an
// earlier save to agree.
std::optional<SoundSave> furthestSoundSave(const Candidates& candidates, Calculator& calculator,
                                           const Warn& warn) {
  const OwlFiles& theirs = candidates.theirs();
  const auto refuse = [&](const OwlFile& file, std::string_view why) {
    if (!calculator.isStopped())
      warn(fmt::format("the save {} {}, and is not used", theirs.nameOf(file.path), why));
  };
  constexpr std::string_view kUnconfirmed = "is of an iteration that no other file confirms";
  std::optional<SoundSave> inDoubt;
  for (const OwlFile& file : candidates.saves()) {
    const std::optional<OwlSave> save =
        calculator.isStopped() ? std::nullopt : theirs.read(file, WorkType::kPrp, warn);
    if (!save) continue;
    SoundSave sound{file, save->header, termFromProduct(*save, calculator)};
    // This is a Gerbicz check of the whole test so far. Wiped memory would pass it with zeros.
    if (sound.term.value == 0 || low64(sound.term.value) != save->header.res64) {
      refuse(file, "fails the Gerbicz check");
      continue;
    }
    if (inDoubt && leadsTo(sound.term, inDoubt->term, calculator)) return inDoubt;
    if (inDoubt) refuse(inDoubt->file, kUnconfirmed);
    if (file.isNamedForIt) return sound;
    const std::optional<PrpTerm> witness = theirs.proofTermUpTo(sound.term.iteration);
    if (witness && leadsTo(*witness, sound.term, calculator)) return sound;
    inDoubt = std::move(sound);
  }
  if (inDoubt) refuse(inDoubt->file, kUnconfirmed);
  return std::nullopt;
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
  const OwlFile* newest = nullptr;
  std::vector<LlCheckpoint> taken;
  for (const OwlFile& file : candidates.saves()) {
    std::optional<OwlSave> save =
        candidates.theirs().read(file, WorkType::kLl, [&](const std::string& line) { user.warn(line); });
    if (!save) continue;
    if (taken.empty()) newest = &file;
    taken.insert(taken.begin(), asCheckpoint(std::move(*save)));
    if (taken.size() == 2) break;
  }
  for (const LlCheckpoint& checkpoint : taken) store.save(checkpoint);
  newest != nullptr ? candidates.tookOver(*newest, !store.isBehind()) : candidates.tookNothing();
}

bool takeOverPrpTest(const TestFiles& files, std::optional<unsigned> proofPower, PrpStore& store,
                     ProofStore& proofStore, EngineSource& engines, UserLink& user) {
  Candidates candidates(files, WorkType::kPrp, [&] { return iterationIn(store); }, user);
  std::optional<SoundSave> sound;
  WarnOnce warn([&](const std::string& line) {
    user.warn(line);
  });  // the search starts again after a fault of the card
  const auto search = [&](Calculator& calculator) {
    sound = furthestSoundSave(candidates, calculator, std::ref(warn));
  };
  if (!candidates.saves().empty() && !CalculatorSource{files.exponent, engines, user}.calculate(search))
    return false;
  if (!sound) {
    candidates.tookNothing();
    return true;
  }
  const unsigned wanted = wantedPower(files.exponent, proofPower, proofStore);
  const unsigned power = copyProofTerms(candidates.theirs(), sound->term, wanted, proofStore, user);
  if (user.stopRequested()) return false;
  store.save({.term = std::move(sound->term),
              .proofPower = power,
              .elapsed = sound->header.elapsed,
              .errors = {.gerbicz = sound->header.failedChecks}});
  candidates.tookOver(sound->file, !store.isBehind());
  return true;
}

}  // namespace culehmer
