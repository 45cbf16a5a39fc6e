// Powers and products on an engine, for the work around a PRP test: GMP is far too slow at full size.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "engine/engine.h"
#include "primality/loop/batch_sizer.h"
#include "primality/loop/user_link.h"

namespace culehmer {

// Round-off over the limit throws. Once a stop is requested every call returns at once, and `read` gives 0,
// so a formula needs no way out at each step.
class Calculator {
 public:
  Calculator(std::unique_ptr<Engine> engine, UserLink& user);

  [[nodiscard]] bool isStopped();

  void write(Register to, const mpz_class& residue);
  [[nodiscard]] mpz_class read(Register from);
  void square(Register x, std::uint64_t count);
  void multiply(Register x, Register factor);

  // x ← x^power. It overwrites `spare`.
  void raise(Register x, const mpz_class& power, Register spare);

 private:
  std::unique_ptr<Engine> engine_;
  UserLink& user_;
  double roundOffLimit_;
  BatchSizer batches_;
  bool stopped_ = false;
};

// Where calculations for one exponent get their engines.
struct Workshop {
  // Runs `job`, and again from its start after a Setback or a lost device. False if a stop was requested,
  // when its results mean nothing. Throws if a fault persists. A job that builds a proof gives its power.
  [[nodiscard]] bool calculate(const std::function<void(Calculator&)>& job, unsigned proofPower = 0) const;

  std::uint64_t exponent;
  EngineSource& engines;
  UserLink& user;
  std::uint64_t iteration = 0;   // that the test has reached, for messages
  std::uint64_t longerThan = 0;  // lengths up to this gave it too much round-off
};

}  // namespace culehmer
