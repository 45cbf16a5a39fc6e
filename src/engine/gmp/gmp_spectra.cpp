#include "engine/gmp/gmp_spectra.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "math/mersenne.h"

namespace culehmer {
namespace {

class GmpSpectra final : public Spectra {
 public:
  GmpSpectra(Engine& engine, std::uint64_t exponent, std::size_t slots)
      : engine_(engine), ring_(exponent), slots_(slots) {}

  void load(Slot to, Register from) override { slots_.at(to) = engine_.read(from).get(); }
  void store(Register to, Slot from) override { engine_.write(to, at(from)); }
  void set(Slot to, int value) override { slots_.at(to) = ring_.reduce(value); }
  void copy(Slot to, Slot from) override { slots_.at(to) = at(from); }
  void multiply(Slot to, Slot a, Slot b) override { keepProduct(to, at(a) * at(b)); }

  // Kronecker's way: one product of two long numbers, in which each residue has a field of its own.
  void convolve(std::span<const Slot> to, std::span<const Slot> taps, std::span<const Slot> terms) override {
    requireConvolution(to.size(), taps.size(), terms.size());
    std::vector<Slot> bothSides(taps.rbegin(), taps.rend() - 1);
    bothSides.insert(bothSides.end(), taps.begin(), taps.end());
    const mpz_class sums = packed(bothSides) * packed(terms);
    for (std::size_t m = 0; m < to.size(); ++m) keepProduct(to[m], fieldOf(sums, m + bothSides.size() - 1));
  }

  BatchReport finish() override { return {{.products = std::exchange(products_, 0)}}; }

 private:
  [[nodiscard]] const mpz_class& at(Slot slot) const {
    const std::optional<mpz_class>& held = slots_.at(slot);
    if (!held) throw std::logic_error("a slot was used before it was written");
    return *held;
  }

  void keepProduct(Slot to, mpz_class value) {
    slots_.at(to) = ring_.reduce(std::move(value));
    ++products_;
  }

  // Room for a product, and a whole limb more for the sum of many.
  [[nodiscard]] std::size_t fieldLimbs() const { return 2 * ring_.exponent() / GMP_NUMB_BITS + 2; }

  [[nodiscard]] mpz_class packed(std::span<const Slot> slots) const {
    std::vector<mp_limb_t> limbs(slots.size() * fieldLimbs());
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (slots[i] == kZeroSlot) continue;
      mpz_export(&limbs[i * fieldLimbs()], nullptr, -1, sizeof(mp_limb_t), 0, 0, at(slots[i]).get_mpz_t());
    }
    return numberOf(limbs);
  }

  [[nodiscard]] mpz_class fieldOf(const mpz_class& number, std::size_t index) const {
    const std::span limbs(mpz_limbs_read(number.get_mpz_t()), mpz_size(number.get_mpz_t()));
    const std::span rest = limbs.subspan(std::min(limbs.size(), index * fieldLimbs()));
    return numberOf(rest.first(std::min(rest.size(), fieldLimbs())));
  }

  static mpz_class numberOf(std::span<const mp_limb_t> limbs) {
    mpz_class number;
    mpz_import(number.get_mpz_t(), limbs.size(), -1, sizeof(mp_limb_t), 0, 0, limbs.data());
    return number;
  }

  Engine& engine_;
  Mersenne ring_;
  std::vector<std::optional<mpz_class>> slots_;
  std::uint64_t products_ = 0;
};

}  // namespace

std::unique_ptr<Spectra> makeGmpSpectra(Engine& engine, std::uint64_t exponent, std::size_t slots) {
  return std::make_unique<GmpSpectra>(engine, exponent, slots);
}

}  // namespace culehmer
