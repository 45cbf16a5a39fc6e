#include "kinds/prp/gerbicz_sequence.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "loop/setback.h"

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
PrpTerm judge(Evidence evidence) {
  const mpz_class left = evidence.left.get();
  PrpTerm term = evidence.term.get();
  // Wiped memory makes both sides 0.
  if (left == 0 || left != evidence.right.get() || term.value != evidence.termAgain.get()) {
    throw Setback(fmt::format("the Gerbicz check failed at iteration {}", term.iteration));
  }
  return term;
}

}  // namespace

GerbiczSequence::GerbiczSequence(std::unique_ptr<Engine> engine, const PrpTerm& from,
                                 const LoopSettings& settings)
    : engine_(std::move(engine)), place_(from.exponent, from.iteration), interval_{.start = from.iteration} {
  // Written twice and not copied, so that a fault on the way to the card fails the first check.
  engine_->write(kTerm, from.value);
  engine_->write(kStart, from.value);
  requireIntact(from);  // only now, so that it vouches for what was written
  warmUp(settings);
}

RoundOff GerbiczSequence::advance(std::uint64_t until, std::uint64_t checkBy, const LoopSettings& settings) {
  if (isChecked()) {
    beginInterval(checkBy, settings);
  } else if (iteration() == interval_.blockEnd) {
    gather(settings);
    interval_.blockEnd += interval_.block;
  }
  const std::uint64_t count = std::min(until, interval_.blockEnd) - iteration();
  const RoundOff roundOff = squareBatch(kTerm, count, settings);
  place_.advance(count);
  return roundOff;
}

bool GerbiczSequence::wantsCheck(const LoopSettings& settings) const {
  return iteration() == interval_.checkBy || usualBlock(settings) >= 2 * interval_.block;
}

std::future<PrpTerm> GerbiczSequence::check(const LoopSettings& settings) {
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
  return std::async(std::launch::deferred, judge, std::move(evidence));
}

std::future<PrpTerm> GerbiczSequence::read() {
  return std::async(std::launch::deferred, termAt, place_, engine_->readSealed(kTerm));
}

std::future<std::uint64_t> GerbiczSequence::readLow64() { return engine_->readLow64(kTerm); }

// Blocks cannot change within an interval, so the engine's speed is found out first, on a spare register.
void GerbiczSequence::warmUp(const LoopSettings& settings) {
  engine_->copy(kRightSide, kTerm);
  // An engine may prepare for products only at the first, which should not count as time spent iterating.
  // This one is thrown away: equal factors may have more round-off than a length allows for in a product.
  static_cast<void>(engine_->multiply(kRightSide, kTerm));
  engine_->copy(kRightSide, kTerm);
  for (std::uint64_t tried = 0; 2 * tried <= batches_.size() && batches_.size() < cheapestBlock(settings);) {
    tried = batches_.size();
    squareBatch(kRightSide, tried, settings);
  }
}

// An interval of n costs n / b products, each worth about four squarings, and b squarings more.
std::uint64_t GerbiczSequence::cheapestBlock(const LoopSettings& settings) const {
  const std::uint64_t interval =
      std::min(place_.exponent, settings.checkpointIterations.value_or(place_.exponent));
  return static_cast<std::uint64_t>(2 * std::sqrt(static_cast<double>(interval)));
}

// No longer than a batch: a stop has to wait for the end of a block and then for a check.
std::uint64_t GerbiczSequence::usualBlock(const LoopSettings& settings) const {
  return std::min(batches_.size(), cheapestBlock(settings));
}

void GerbiczSequence::beginInterval(std::uint64_t checkBy, const LoopSettings& settings) {
  const std::uint64_t block = usualBlock(settings);
  const std::uint64_t firstBlock = (checkBy - iteration() - 1) % block + 1;
  interval_ = {.start = iteration(),
               .checkBy = checkBy,
               .block = block,
               .firstBlock = firstBlock,
               .blockEnd = iteration() + firstBlock};
}

// Multiplies d by the term at the end of a block.
void GerbiczSequence::gather(const LoopSettings& settings) {
  if (isInFirstBlock()) {
    engine_->copy(kProduct, kTerm);
  } else {
    requireSound(engine_->multiply(kProduct, kTerm), settings.roundOffLimit);
  }
}

RoundOff GerbiczSequence::squareBatch(Register x, std::uint64_t count, const LoopSettings& settings) {
  return batches_.run(count, settings, [&] { return engine_->square(x, count); });
}

}  // namespace culehmer
