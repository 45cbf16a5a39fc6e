#include "loop/calculator.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "loop/recovery.h"
#include "loop/setback.h"

namespace culehmer {

Calculator::Calculator(std::unique_ptr<Engine> engine, UserLink& user)
    : engine_(std::move(engine)), user_(user), settings_(user.loopSettings()) {}

Engine& Calculator::engine() {
  user_.heedStop();
  return *engine_;
}

void Calculator::showProgress(std::string task, std::uint64_t products) {
  task_ = {.name = std::move(task), .products = products};
}

// No more often than a test reports, and in no more than so many lines, since they go to the log.
std::uint64_t Calculator::productsInLine() const {
  constexpr std::uint64_t kMostLines = 20;
  return std::max(settings_.reportIterations, task_.products / kMostLines);
}

void Calculator::noteProducts(std::uint64_t count) {
  task_.done += count;
  if (task_.done >= task_.products || task_.done - task_.doneWhenShown < productsInLine()) return;
  task_.doneWhenShown = task_.done;
  user_.say(fmt::format("{}: {}% done.", task_.name, 100 * task_.done / task_.products));
}

void Calculator::square(Register x, std::uint64_t count) {
  while (count != 0) {
    const std::uint64_t batch = std::min(count, batches_.size());
    batches_.run(batch, settings_, [&] { return engine().square(x, batch); });
    count -= batch;
    noteProducts(batch);
  }
}

void Calculator::multiply(Register x, Register factor) {
  requireSound(engine().multiply(x, factor), settings_.roundOffLimit);
  noteProducts(1);
}

void Calculator::raise(Register x, const mpz_class& power, Register spare) {
  if (power == 0) write(x, 1);
  engine().copy(spare, x);
  const std::uint64_t mostBits = productsInLine() / 2 + 1;  // each may take two products
  auto left = static_cast<mp_bitcnt_t>(mpz_sizeinbase(power.get_mpz_t(), 2) - 1);
  while (left != 0) {
    const auto batch = static_cast<mp_bitcnt_t>(std::min<std::uint64_t>({left, batches_.size(), mostBits}));
    left -= batch;
    const mpz_class bits = (power >> left) % (mpz_class(1) << batch);
    batches_.run(batch, settings_, [&] { return engine().squareAndMultiply(x, batch, bits, spare); });
    noteProducts(batch + mpz_popcount(bits.get_mpz_t()));
  }
}

SealedResidue Calculator::workOutTwice(const std::function<void()>& formula, Register x,
                                       const std::string& what) {
  formula();
  SealedResidue first = engine().readSealed(x).get();
  formula();
  if (first.value != read(x)) throw Setback(what + " came out two ways");
  return first;
}

void CalculatorSource::calculate(const std::function<void(Calculator&)>& job, Workload workload) const {
  ErrorCounts notTheTests;
  Recovery recovery(exponent, floor, workload, {notTheTests, [this] { return iteration; }}, engines, user);
  recovery.run([&] {
    user.heedStop();
    Calculator calculator(recovery.openEngine(user.loopSettings()), user);
    job(calculator);
  });
  user.heedStop();  // the job may have given up a wait for a file
}

}  // namespace culehmer
