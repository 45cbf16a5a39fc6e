// A PRP test or a certification, as the test loop sees it: an engine that squares, and gathers as it goes
// what the Gerbicz-Li check needs.
//
// An interval runs from a checked term x(0) through a first block of r squarings, then whole blocks of b, to
// x(n). Let d be the product of the terms at which the whole blocks begin. Squaring d b times moves each of
// them on by a block, so
//
//   d · x(n) = (d^(2^(b − r)) · x(0))^(2^r).
//
// The right side costs b squarings and shares none with the left. A free r lets an interval end anywhere.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "kinds/prp/prp_history.h"
#include "loop/batch_sizer.h"
#include "math/proof_layout.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

constexpr Register kTerm = 0;
constexpr Register kStart = 1;    // x(0)
constexpr Register kProduct = 2;  // d, and in the check the left side
constexpr Register kRightSide = 3;

struct Evidence {
  std::future<mpz_class> left;
  std::future<mpz_class> right;
  std::future<PrpTerm> term;
  std::future<mpz_class> termAgain;  // a fault on the way from the card would otherwise be saved as good
};

PrpTerm termAt(const Place& place, std::future<SealedResidue> pending) {
  SealedResidue residue = pending.get();
  return {place.exponent, place.iteration, std::move(residue.value), place.sealWith(residue.seal)};
}

// The term has its seal before the copies are compared, so the check vouches for the seal too.
PrpTerm judgeEvidence(Evidence evidence) {
  const mpz_class left = evidence.left.get();
  PrpTerm term = evidence.term.get();
  // Wiped memory makes both sides 0.
  if (left == 0 || left != evidence.right.get() || term.value != evidence.termAgain.get()) {
    throw Setback(fmt::format("the Gerbicz check failed at iteration {}", term.iteration));
  }
  return term;
}

// What is being fetched of one state. A future that is not valid was not asked for.
struct Fetches {
  std::future<PrpTerm> proofTerm{};
  std::future<std::uint64_t> res64{};
  std::future<PrpTerm> verdict{};
};

std::optional<Sample> accept(PrpHistory& history, Fetches fetches, const Milestone& milestone) {
  if (fetches.proofTerm.valid()) history.keepProofTerm(fetches.proofTerm.get());
  if (fetches.verdict.valid()) history.accept(std::move(fetches.verdict), milestone);
  if (!fetches.res64.valid()) return std::nullopt;
  return Sample{.res64 = fetches.res64.get()};
}

class PrpStepper final : public Stepper {
 public:
  PrpStepper(std::unique_ptr<Engine> engine, PrpHistory& history, const PrpTerm& from,
             const LoopSettings& settings)
      : engine_(std::move(engine)),
        history_(history),
        place_(from.exponent, from.iteration),
        interval_{.start = from.iteration},
        termsToCome_(proofPoints(from.exponent, history.checked().proofPower)) {
    termsToCome_.erase(termsToCome_.begin(), termsToCome_.upper_bound(from.iteration));
    // Written twice and not copied, so that a fault on the way to the card fails the first check.
    engine_->write(kTerm, from.value);
    engine_->write(kStart, from.value);
    requireIntact(from);  // only now, so that it vouches for what was written
    warmUp(settings);
  }

  [[nodiscard]] std::uint64_t iteration() const override { return place_.iteration; }
  [[nodiscard]] bool canSave() const override { return !isChecked() && iteration() == interval_.blockEnd; }
  [[nodiscard]] bool wantsHandOver() const override { return termsToCome_.contains(iteration()); }

  // The interval has reached its end, or a new one would have much better blocks.
  [[nodiscard]] bool wantsSave(const LoopSettings& settings) const override {
    return iteration() == interval_.checkBy || usualBlock(settings) >= 2 * interval_.block;
  }

  RoundOff advance(std::uint64_t until, const LoopSettings& settings) override {
    if (!termsToCome_.empty()) until = std::min(until, termsToCome_.begin()->first);
    if (isChecked()) {
      beginInterval(settings);
    } else if (iteration() == interval_.blockEnd) {
      gather(settings);
      interval_.blockEnd += interval_.block;
    }
    const std::uint64_t count = std::min(until, interval_.blockEnd) - iteration();
    const RoundOff roundOff = squareBatch(kTerm, count, settings);
    place_.advance(count);
    return roundOff;
  }

  std::future<std::optional<Sample>> handOver(Milestone milestone) override {
    Fetches fetches;
    if (termsToCome_.erase(iteration()) != 0) fetches.proofTerm = read();
    if (milestone.sample) fetches.res64 = engine_->readLow64(kTerm);
    if (milestone.save) fetches.verdict = check(milestone.settings);
    return std::async(std::launch::deferred, accept, std::ref(history_), std::move(fetches),
                      std::move(milestone));
  }

 private:
  struct Interval {
    std::uint64_t start = 0;
    std::uint64_t checkBy = 0;
    std::uint64_t block = 0;
    std::uint64_t firstBlock = 0;
    std::uint64_t blockEnd = 0;
  };

  [[nodiscard]] bool isChecked() const { return iteration() == interval_.start; }
  [[nodiscard]] bool isInFirstBlock() const { return iteration() <= interval_.start + interval_.firstBlock; }

  // Ends the interval. The future's `get` compares the two sides, and gives the term or throws Setback.
  std::future<PrpTerm> check(const LoopSettings& settings) {
    const double limit = settings.roundOffLimit;
    if (isInFirstBlock()) {
      engine_->copy(kRightSide, kStart);  // d is the empty product
    } else {
      engine_->copy(kRightSide, kProduct);
      requireSound(engine_->square(kRightSide, interval_.block - interval_.firstBlock), limit);
      requireSound(engine_->multiply(kRightSide, kStart), limit);
    }
    requireSound(engine_->square(kRightSide, interval_.firstBlock), limit);

    // The next x(0) is copied before the term is used. If either is damaged later, the next check sees it.
    engine_->copy(kStart, kTerm);
    gather(settings);
    interval_ = {.start = iteration()};
    Evidence evidence{engine_->read(kProduct), engine_->read(kRightSide), read(), engine_->read(kStart)};
    return std::async(std::launch::deferred, judgeEvidence, std::move(evidence));
  }

  // The present term, sealed but unchecked. The work of fetching it falls to the thread that calls `get`.
  std::future<PrpTerm> read() {
    return std::async(std::launch::deferred, termAt, place_, engine_->readSealed(kTerm));
  }

  // Blocks cannot change within an interval, so the engine's speed is found out first, on a spare register.
  void warmUp(const LoopSettings& settings) {
    engine_->copy(kRightSide, kTerm);
    // An engine may prepare for products only at the first, which should not count as time spent iterating.
    // This one is thrown away: equal factors may have more round-off than a length allows for in a product.
    static_cast<void>(engine_->multiply(kRightSide, kTerm));
    engine_->copy(kRightSide, kTerm);
    for (std::uint64_t tried = 0;
         2 * tried <= batches_.size() && batches_.size() < cheapestBlock(settings);) {
      tried = batches_.size();
      squareBatch(kRightSide, tried, settings);
    }
  }

  // An interval of n costs n / b products, each worth about four squarings, and b squarings more.
  [[nodiscard]] std::uint64_t cheapestBlock(const LoopSettings& settings) const {
    const std::uint64_t interval =
        std::min(place_.exponent, settings.checkpointIterations.value_or(place_.exponent));
    return static_cast<std::uint64_t>(2 * std::sqrt(static_cast<double>(interval)));
  }

  // No longer than a batch: a stop has to wait for the end of a block and then for a check.
  [[nodiscard]] std::uint64_t usualBlock(const LoopSettings& settings) const {
    return std::min(batches_.size(), cheapestBlock(settings));
  }

  // It is laid out so that a block ends at the next save.
  void beginInterval(const LoopSettings& settings) {
    const std::uint64_t checkBy = std::min(settings.nextSave(iteration()), history_.lastIteration());
    const std::uint64_t block = usualBlock(settings);
    const std::uint64_t firstBlock = (checkBy - iteration() - 1) % block + 1;
    interval_ = {.start = iteration(),
                 .checkBy = checkBy,
                 .block = block,
                 .firstBlock = firstBlock,
                 .blockEnd = iteration() + firstBlock};
  }

  // Multiplies d by the term at the end of a block.
  void gather(const LoopSettings& settings) {
    if (isInFirstBlock()) {
      engine_->copy(kProduct, kTerm);
    } else {
      requireSound(engine_->multiply(kProduct, kTerm), settings.roundOffLimit);
    }
  }

  RoundOff squareBatch(Register x, std::uint64_t count, const LoopSettings& settings) {
    return batches_.run(count, settings, [&] { return engine_->square(x, count); });
  }

  std::unique_ptr<Engine> engine_;
  PrpHistory& history_;
  Place place_;
  Interval interval_;
  std::map<std::uint64_t, unsigned> termsToCome_;  // for the proof, by iteration
  BatchSizer batches_;
};

}  // namespace

std::unique_ptr<Stepper> PrpHistory::resumeOn(std::unique_ptr<Engine> engine, const LoopSettings& settings) {
  return std::make_unique<PrpStepper>(std::move(engine), *this, checked_.term, settings);
}

}  // namespace culehmer
