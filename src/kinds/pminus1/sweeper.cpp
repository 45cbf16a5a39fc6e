#include "kinds/pminus1/sweeper.h"

#include <array>
#include <bit>
#include <stdexcept>
#include <utility>

namespace culehmer {

Sweeper::Sweeper(Spectra& spectra, const Stage2Plan& plan) : spectra_(spectra), plan_(plan) {
  for (auto slot = static_cast<Slot>(plan.spectra() - 1); slot > kBase; --slot) free_.push_back(slot);
}

void Sweeper::setUp(std::function<void()> pause) {
  pause_ = std::move(pause);
  taps_ = polynomial();
  const Slot root = powerOf(kBase, plan_.stride / 2);
  free_.push_back(kBase);
  growth_ = productIn(root, root);
  weighTaps(root);
  startTerms(root);
  pause_ = nullptr;
}

// The values take the places of the oldest terms, and each gives its place to a new term.
void Sweeper::takeValue() {
  if (values_.empty()) {
    const std::vector<Slot> terms(terms_.begin(), terms_.end());
    const std::span oldest = std::span(terms).first(terms.size() - 2 * plan_.degree);
    spectra_.convolve(oldest, taps_, terms);
    values_.assign(oldest.begin(), oldest.end());
    terms_.erase(terms_.begin(), terms_.begin() + std::ssize(oldest));
  }
  const Slot value = values_.front();
  values_.pop_front();
  multiply(kProduct, kProduct, value);
  ++valuesTaken_;
  if (termsToCome_ != 0) addTerm(value);
}

Sweeper::Polynomial Sweeper::polynomial() {
  Factors factors{.j = 1,
                  .power = copyOf(kBase),
                  .square = productIn(kBase, kBase),
                  .one = constant(1),
                  .minusOne = constant(-1)};
  Polynomial whole = productOver(offsetsOf(plan_.stride), factors);
  free_.insert(free_.end(), {factors.power, factors.square, factors.one, factors.minusOne});
  return whole;
}

// By halves, which takes n · log n results of convolutions where one factor after another would take n²/2.
Sweeper::Polynomial Sweeper::productOver(std::span<const std::uint64_t> offsets, Factors& factors) {
  if (offsets.size() == 1) return factorAt(offsets.front(), factors);
  const Polynomial shorter = productOver(offsets.first(offsets.size() / 2), factors);
  const Polynomial longer = productOver(offsets.subspan(offsets.size() / 2), factors);
  return times(shorter, longer);
}

Sweeper::Polynomial Sweeper::factorAt(std::uint64_t j, Factors& factors) {
  for (; factors.j < j; factors.j += 2) multiply(factors.power, factors.power, factors.square);
  const Slot middle = productIn(factors.power, factors.power);
  // −1 · 1 + −1 · x^(2j)
  spectra_.convolve(std::array{middle}, std::array{kZeroSlot, factors.minusOne},
                    std::array{factors.one, kZeroSlot, middle});
  return {middle, copyOf(factors.power)};
}

// The product takes the slots of both but one.
Sweeper::Polynomial Sweeper::times(const Polynomial& shorter, const Polynomial& longer) {
  const auto reach = std::ssize(shorter) - 1;
  std::vector<Slot> terms(longer.rend() - 1 - reach, longer.rend() - 1);
  terms.insert(terms.end(), longer.begin(), longer.end());
  terms.insert(terms.end(), 2 * reach, kZeroSlot);
  Polynomial product = longer;
  product.insert(product.end(), shorter.begin() + 1, shorter.end());
  spectra_.convolve(product, shorter, terms);
  free_.push_back(shorter.front());
  noteProducts(product.size());
  return product;
}

// n² − k² is the sum of the odd numbers from 2k + 1 to 2n − 1.
void Sweeper::weighTaps(Slot root) {
  std::vector<Slot> oddPowers = {copyOf(root)};
  while (oddPowers.size() < plan_.degree) oddPowers.push_back(productIn(oddPowers.back(), growth_));
  const Slot weight = oddPowers.back();
  for (std::size_t k = plan_.degree; k-- != 0;) {
    if (oddPowers[k] != weight) multiply(weight, weight, oddPowers[k]);
    multiply(taps_[k], taps_[k], weight);
  }
  free_.insert(free_.end(), oddPowers.begin(), oddPowers.end());
}

// i² may not fit in 64 bits, so it is taken in two steps.
void Sweeper::startTerms(Slot root) {
  const std::uint64_t i = plan_.first - plan_.degree;
  nextStep_ = powerOf(root, i);
  terms_ = {powerOf(nextStep_, i)};
  step_ = productIn(nextStep_, nextStep_);
  multiply(step_, step_, root);
  free_.push_back(root);
  termsToCome_ = 2 * plan_.degree + plan_.values - 1;
  while (terms_.size() < plan_.terms()) addTerm(take());
}

void Sweeper::addTerm(Slot slot) {
  multiply(nextStep_, step_, growth_);
  multiply(slot, terms_.back(), step_);
  std::swap(step_, nextStep_);
  terms_.push_back(slot);
  --termsToCome_;
}

Slot Sweeper::take() {
  if (free_.empty()) throw std::logic_error("stage 2 has planned too few spectra");
  const Slot slot = free_.back();
  free_.pop_back();
  return slot;
}

Slot Sweeper::constant(int value) {
  const Slot slot = take();
  spectra_.set(slot, value);
  return slot;
}

Slot Sweeper::copyOf(Slot from) {
  const Slot slot = take();
  spectra_.copy(slot, from);
  return slot;
}

Slot Sweeper::productIn(Slot a, Slot b) {
  const Slot slot = take();
  multiply(slot, a, b);
  return slot;
}

Slot Sweeper::powerOf(Slot base, std::uint64_t power) {
  if (power == 0) return constant(1);
  const Slot slot = copyOf(base);
  for (std::uint64_t bit = std::bit_floor(power) / 2; bit != 0; bit /= 2) {
    multiply(slot, slot, slot);
    if ((power & bit) != 0) multiply(slot, slot, base);
  }
  return slot;
}

void Sweeper::multiply(Slot to, Slot a, Slot b) {
  spectra_.multiply(to, a, b);
  noteProducts(1);
}

void Sweeper::noteProducts(std::size_t count) {
  constexpr std::size_t kBetweenPauses = 64;
  productsSincePause_ += count;
  if (!pause_ || productsSincePause_ < kBetweenPauses) return;
  productsSincePause_ = 0;
  pause_();
}

}  // namespace culehmer
