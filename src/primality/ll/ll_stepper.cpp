#include "primality/ll/ll_stepper.h"

#include <algorithm>
#include <utility>

#include "primality/loop/setback.h"

namespace culehmer {
namespace {

constexpr Register kWorking = 0;
constexpr Register kBeforeBatch = 1;

}  // namespace

LlStepper::LlStepper(std::unique_ptr<Engine> engine, const LlTerm& from)
    : engine_(std::move(engine)), ring_(from.exponent), iteration_(from.iteration), shift_(from.shift) {
  engine_->write(kWorking, from.shifted);
}

RoundOff LlStepper::advance(std::uint64_t until, double limit) {
  const std::uint64_t count = std::min(batches_.size(), until - iteration_);
  const auto began = Clock::now();
  engine_->copy(kBeforeBatch, kWorking);
  RoundOff roundOff = engine_->squareMinusTwo(kWorking, count, shift_).roundOff;
  roundOff.products = count;
  if (!isWithin(roundOff, limit)) {
    engine_->copy(kWorking, kBeforeBatch);
    return roundOff;
  }
  batches_.record(count, Clock::now() - began);
  iteration_ += count;
  shift_ = ring_.shiftAfter(shift_, count);
  return roundOff;
}

std::future<LlTerm> LlStepper::read() {
  return std::async(std::launch::deferred, [residue = engine_->read(kWorking), exponent = ring_.exponent(),
                                            iteration = iteration_, shift = shift_]() mutable {
    return LlTerm{.exponent = exponent, .iteration = iteration, .shift = shift, .shifted = residue.get()};
  });
}

}  // namespace culehmer
