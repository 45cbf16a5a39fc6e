#include "primality/prp/gerbicz_stepper.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "primality/loop/setback.h"

namespace culehmer {
namespace {

constexpr Register kTerm = 0;
constexpr Register kStart = 1;    // x(0)
constexpr Register kProduct = 2;  // d, and in the check the left side
constexpr Register kRightSide = 3;

struct Evidence {
  std::future<mpz_class> left;
  std::future<mpz_class> right;
  std::future<mpz_class> term;
  std::future<mpz_class> termAgain;  // a fault on the way from the card would otherwise be saved as good
};

PrpTerm judge(Evidence evidence, std::uint64_t exponent, std::uint64_t iteration) {
  const mpz_class left = evidence.left.get();
  mpz_class term = evidence.term.get();
  // Wiped memory makes both sides 0.
  if (left == 0 || left != evidence.right.get() || term != evidence.termAgain.get()) {
    throw Setback(fmt::format("the Gerbicz check failed at iteration {}", iteration));
  }
  return {.exponent = exponent, .iteration = iteration, .value = std::move(term)};
}

}  // namespace

GerbiczStepper::GerbiczStepper(std::unique_ptr<Engine> engine, const PrpTerm& from,
                               const LoopSettings& settings)
    : engine_(std::move(engine)),
      exponent_(from.exponent),
      iteration_(from.iteration),
      stretch_{.start = from.iteration} {
  // Written twice and not copied, so that a fault on the way to the card fails the first check.
  engine_->write(kTerm, from.value);
  engine_->write(kStart, from.value);
  warmUp(settings);
}

RoundOff GerbiczStepper::advance(std::uint64_t until, std::uint64_t checkBy, const LoopSettings& settings) {
  if (isChecked()) {
    beginStretch(checkBy, settings);
  } else if (iteration_ == stretch_.blockEnd) {
    gather(settings);
    stretch_.blockEnd += stretch_.block;
  }
  const std::uint64_t count = std::min(until, stretch_.blockEnd) - iteration_;
  const RoundOff roundOff = squareBatch(kTerm, count, settings);
  iteration_ += count;
  return roundOff;
}

bool GerbiczStepper::wantsCheck(const LoopSettings& settings) const {
  return iteration_ == stretch_.checkBy || usualBlock(settings) >= 2 * stretch_.block;
}

std::future<PrpTerm> GerbiczStepper::check(const LoopSettings& settings) {
  const double limit = settings.roundOffLimit;
  if (isInFirstBlock()) {
    engine_->copy(kRightSide, kStart);  // d is the empty product
  } else {
    engine_->copy(kRightSide, kProduct);
    requireWithin(engine_->square(kRightSide, stretch_.block - stretch_.firstBlock).roundOff, limit);
    requireWithin(engine_->multiply(kRightSide, kStart).roundOff, limit);
  }
  requireWithin(engine_->square(kRightSide, stretch_.firstBlock).roundOff, limit);

  // The next x(0) is copied before the term is used. If either is damaged later, the next check sees it.
  engine_->copy(kStart, kTerm);
  gather(settings);
  stretch_ = {.start = iteration_};
  Evidence evidence{engine_->read(kProduct), engine_->read(kRightSide), read(), engine_->read(kStart)};
  return std::async(std::launch::deferred, judge, std::move(evidence), exponent_, iteration_);
}

std::future<mpz_class> GerbiczStepper::read() { return engine_->read(kTerm); }

std::future<std::uint64_t> GerbiczStepper::readLow64() { return engine_->readLow64(kTerm); }

// Blocks cannot change within a stretch, so the engine's speed is found out first, on a spare register.
void GerbiczStepper::warmUp(const LoopSettings& settings) {
  engine_->copy(kRightSide, kTerm);
  // An engine may prepare for products only at the first, which should not count as time spent iterating.
  requireWithin(engine_->multiply(kRightSide, kTerm).roundOff, settings.roundOffLimit);
  for (std::uint64_t tried = 0; 2 * tried <= batches_.size() && batches_.size() < cheapestBlock(settings);) {
    tried = batches_.size();
    squareBatch(kRightSide, tried, settings);
  }
}

// A stretch of n costs n / b products, each worth about four squarings, and b squarings more.
std::uint64_t GerbiczStepper::cheapestBlock(const LoopSettings& settings) const {
  const std::uint64_t stretch = std::min(exponent_, settings.checkpointIterations.value_or(exponent_));
  return static_cast<std::uint64_t>(2 * std::sqrt(static_cast<double>(stretch)));
}

// No longer than a batch: a stop has to wait for the end of a block and then for a check.
std::uint64_t GerbiczStepper::usualBlock(const LoopSettings& settings) const {
  return std::min(batches_.size(), cheapestBlock(settings));
}

void GerbiczStepper::beginStretch(std::uint64_t checkBy, const LoopSettings& settings) {
  const std::uint64_t block = usualBlock(settings);
  const std::uint64_t firstBlock = (checkBy - iteration_ - 1) % block + 1;
  stretch_ = {.start = iteration_,
              .checkBy = checkBy,
              .block = block,
              .firstBlock = firstBlock,
              .blockEnd = iteration_ + firstBlock};
}

// Multiplies d by the term at the end of a block.
void GerbiczStepper::gather(const LoopSettings& settings) {
  if (isInFirstBlock()) {
    engine_->copy(kProduct, kTerm);
  } else {
    requireWithin(engine_->multiply(kProduct, kTerm).roundOff, settings.roundOffLimit);
  }
}

RoundOff GerbiczStepper::squareBatch(Register x, std::uint64_t count, const LoopSettings& settings) {
  const auto began = Clock::now();
  const RoundOff roundOff = requireWithin(engine_->square(x, count).roundOff, settings.roundOffLimit);
  batches_.record(count, Clock::now() - began);
  return roundOff;
}

}  // namespace culehmer
