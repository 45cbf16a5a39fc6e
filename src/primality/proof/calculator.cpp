#include "primality/proof/calculator.h"

#include <algorithm>
#include <utility>

#include "primality/loop/recovery.h"
#include "primality/loop/setback.h"
#include "primality/loop/workloads.h"

namespace culehmer {

Calculator::Calculator(std::unique_ptr<Engine> engine, UserLink& user)
    : engine_(std::move(engine)), user_(user), roundOffLimit_(user.loopSettings().roundOffLimit) {}

bool Calculator::isStopped() {
  stopped_ = stopped_ || user_.stopRequested();
  return stopped_;
}

void Calculator::write(Register to, const mpz_class& residue) {
  if (!isStopped()) engine_->write(to, residue);
}

mpz_class Calculator::read(Register from) { return isStopped() ? 0 : engine_->read(from).get(); }

void Calculator::square(Register x, std::uint64_t count) {
  while (count != 0 && !isStopped()) {
    const std::uint64_t batch = std::min(count, batches_.size());
    const auto began = Clock::now();
    requireWithin(engine_->square(x, batch).roundOff, roundOffLimit_);
    batches_.record(batch, Clock::now() - began);
    count -= batch;
  }
}

void Calculator::multiply(Register x, Register factor) {
  if (!isStopped()) requireWithin(engine_->multiply(x, factor).roundOff, roundOffLimit_);
}

void Calculator::raise(Register x, const mpz_class& power, Register spare) {
  if (power == 0) write(x, 1);
  if (power == 0 || isStopped()) return;
  engine_->copy(spare, x);
  // From the top bit down. Each call waits for the card, so a run of zeros goes in one.
  std::uint64_t owed = 0;
  for (auto bit = static_cast<mp_bitcnt_t>(mpz_sizeinbase(power.get_mpz_t(), 2) - 1); bit-- != 0;) {
    ++owed;
    if (mpz_tstbit(power.get_mpz_t(), bit) == 0) continue;
    square(x, std::exchange(owed, 0));
    multiply(x, spare);
  }
  square(x, owed);
}

bool Workshop::calculate(const std::function<void(Calculator&)>& job, unsigned proofPower) const {
  ErrorCounts notTheTests;
  Recovery recovery(exponent, longerThan, prpWorkload(proofPower), notTheTests, engines, user);
  const auto attempt = [&] {
    if (user.stopRequested()) return false;
    Calculator calculator(recovery.openEngine(user.loopSettings()), user);
    job(calculator);
    return !calculator.isStopped();
  };
  return recovery.run(attempt, {.iteration = [this] { return iteration; }});
}

}  // namespace culehmer
