// The arithmetic of stage 2 (docs/internals/pminus1.md). With x from stage 1, r = x^(D/2), and j over the n
// offsets of the stride D,
//
//   f(X) = Π (x^j · (X + 1/X) − (1 + x^(2j))) = Σ f(|k|) · X^k, for k from −n to n
//
// is 0 at X = x^(mD) modulo a prime, if x's order there divides some mD ± j. A unit times that value is
//
//   v(m) = Σ h(|k|) · g(m + k),  where h(k) = f(k) · r^(n² − k²) and g(i) = r^(i²).
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "engine/spectra.h"
#include "kinds/pminus1/stage2_plan.h"

namespace culehmer {

class Sweeper {
 public:
  // These two are the caller's to load.
  static constexpr Slot kProduct = 0;
  static constexpr Slot kBase = 1;

  // `spectra` has as many slots as the plan asks for.
  Sweeper(Spectra& spectra, const Stage2Plan& plan);

  // Works out h and the first terms of g from the x in kBase. It calls `pause` now and then, which may throw.
  void setUp(std::function<void()> pause);

  // Queues the work that multiplies kProduct by the next v(m), which is about the same for each.
  void takeValue();

  [[nodiscard]] std::uint64_t valuesTaken() const { return valuesTaken_; }

 private:
  // The coefficients from the middle outwards, since both halves are the same.
  using Polynomial = std::vector<Slot>;

  // What the factors of f are made from, as j rises.
  struct Factors {
    std::uint64_t j;
    Slot power;  // x^j
    Slot square;
    Slot one;
    Slot minusOne;
  };

  [[nodiscard]] Polynomial polynomial();
  [[nodiscard]] Polynomial productOver(std::span<const std::uint64_t> offsets, Factors& factors);
  [[nodiscard]] Polynomial factorAt(std::uint64_t j, Factors& factors);
  [[nodiscard]] Polynomial times(const Polynomial& shorter, const Polynomial& longer);
  void weighTaps(Slot root);
  void startTerms(Slot root);
  void addTerm(Slot slot);

  // These give a slot that was free.
  [[nodiscard]] Slot take();
  [[nodiscard]] Slot constant(int value);
  [[nodiscard]] Slot copyOf(Slot from);
  [[nodiscard]] Slot productIn(Slot a, Slot b);
  [[nodiscard]] Slot powerOf(Slot base, std::uint64_t power);

  void multiply(Slot to, Slot a, Slot b);
  void noteProducts(std::size_t count);

  Spectra& spectra_;
  Stage2Plan plan_;
  std::vector<Slot> free_;
  std::function<void()> pause_;  // only during the set-up
  std::size_t productsSincePause_ = 0;

  Polynomial taps_;          // h
  std::deque<Slot> terms_;   // g, from the first that the next convolution takes
  std::deque<Slot> values_;  // v, from the last convolution
  Slot step_ = 0;            // r^(2i + 1), which leads from the last term to the next
  Slot nextStep_ = 0;
  Slot growth_ = 0;  // r²
  std::uint64_t termsToCome_ = 0;
  std::uint64_t valuesTaken_ = 0;
};

}  // namespace culehmer
