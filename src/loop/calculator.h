// Powers and products on an engine, for the work around a test: GMP is far too slow at full size.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "engine/engine.h"
#include "loop/batch_sizer.h"
#include "loop/user_link.h"

namespace culehmer {

// Round-off over the limit throws, and so does a stop.
class Calculator {
 public:
  Calculator(std::unique_ptr<Engine> engine, UserLink& user);

  // From here on it says how far `task` has got, which takes about so many squarings and products.
  void showProgress(std::string task, std::uint64_t products);

  void write(Register to, const mpz_class& residue) { engine().write(to, residue); }
  [[nodiscard]] mpz_class read(Register from) { return engine().read(from).get(); }
  void square(Register x, std::uint64_t count);
  void multiply(Register x, Register factor);

  // x ← x^power. It overwrites `spare`.
  void raise(Register x, const mpz_class& power, Register spare);

  // For a formula that no other check covers, and that leaves `what` in `x`. Throws Setback if its two runs
  // differ.
  [[nodiscard]] SealedResidue workOutTwice(const std::function<void()>& formula, Register x,
                                           const std::string& what);

 private:
  struct Task {
    std::string name;
    std::uint64_t products = 0;
    std::uint64_t done = 0;
    std::uint64_t doneWhenShown = 0;
  };

  [[nodiscard]] Engine& engine();
  [[nodiscard]] std::uint64_t productsInLine() const;
  void noteProducts(std::uint64_t count);

  std::unique_ptr<Engine> engine_;
  UserLink& user_;
  LoopSettings settings_;
  Task task_;
  BatchSizer batches_;
};

// Where calculations for one exponent get their engines.
struct CalculatorSource {
  // Runs `job`, and again from its start after a fault. Throws as Recovery does.
  void calculate(const std::function<void(Calculator&)>& job,
                 Workload workload = {.registers = 4, .multiplies = true}) const;

  std::uint64_t exponent;
  EngineSource& engines;
  UserLink& user;
  std::uint64_t iteration = 0;  // that the test has reached, for messages
  LengthFloor floor{};          // the lengths that it found too short
};

}  // namespace culehmer
