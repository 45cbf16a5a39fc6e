// Going on with a PRP test that PRPLL or gpuowl began.
#include <fmt/format.h>

#include <utility>

#include "kinds/prp/proof_power.h"
#include "kinds/prp/prp.h"
#include "kinds/takeover/take_over.h"
#include "loop/calculator.h"
#include "math/proof_layout.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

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
std::optional<SoundSave> furthestSoundSave(const TakeOver& takeOver, Calculator& calculator,
                                           const Warn& warn) {
  const OwlFiles& theirs = takeOver.theirs();
  const auto refuse = [&](const OwlFile& file, std::string_view why) {
    warn(fmt::format("the save {} {}, and is not used", theirs.nameOf(file.path), why));
  };
  constexpr std::string_view kUnconfirmed = "is of an iteration that no other file confirms";
  std::optional<SoundSave> inDoubt;
  for (const OwlFile& file : takeOver.saves()) {
    const std::optional<OwlSave> save = theirs.read(file, OwlTest::kPrp, warn);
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

// The highest power, up to `wanted`, whose terms so far could all be copied.
unsigned copyProofTerms(const OwlFiles& theirs, const PrpTerm& reached, unsigned wanted, ProofStore& store,
                        UserLink& user) {
  if (wanted != 0) user.say(fmt::format("Copying the terms for a proof of power {}.", wanted));
  const auto points = proofPoints(reached.exponent, wanted);
  store.keepFor(wanted);
  for (unsigned level = 0; level < store.power(); ++level) {
    try {
      for (const auto& [iteration, itsLevel] : points) {
        if (itsLevel != level || iteration > reached.iteration) continue;
        user.heedStop();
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
  return store.power();
}

}  // namespace

void takeOverPrpTest(std::optional<unsigned> proofPower, PrpStore& store, ProofStore& proofStore,
                     const std::string& reportedIn, EngineSource& engines, UserLink& user) {
  const std::uint64_t exponent = store.saves().files.exponent;
  const TakeOver takeOver(store, OwlTest::kPrp, reportedIn, user);
  std::optional<SoundSave> sound;
  WarnOnce warn(user.warner());  // the search starts again after a fault of the card
  const auto search = [&](Calculator& calculator) {
    sound = furthestSoundSave(takeOver, calculator, std::ref(warn));
  };
  if (!takeOver.saves().empty()) CalculatorSource{exponent, engines, user}.calculate(search);
  if (!sound) {
    takeOver.tookNothing();
    return;
  }

  const unsigned wanted = powerOfNewTest(exponent, proofPower, proofStore, user);
  const unsigned power = copyProofTerms(takeOver.theirs(), sound->term, wanted, proofStore, user);
  store.save({.term = std::move(sound->term),
              .proofPower = power,
              .elapsed = sound->header.elapsed,
              .errors = {.gerbicz = sound->header.failedChecks}});
  takeOver.took(sound->file, store.isBehind());
}

}  // namespace culehmer
