#include "engine/gmp/gmp_engine.h"

#include <cmath>
#include <map>

#include "engine/gmp/gmp_spectra.h"
#include "math/mersenne.h"

namespace culehmer {
namespace {

class GmpEngine final : public Engine {
 public:
  explicit GmpEngine(std::uint64_t exponent) : ring_(exponent) {}

  [[nodiscard]] std::string_view name() const override { return "gmp"; }
  [[nodiscard]] std::uint64_t length() const override { return 0; }

  void write(Register to, const mpz_class& residue) override { registers_[to] = residue; }

  std::future<mpz_class> read(Register from) override {
    std::promise<mpz_class> residue;
    residue.set_value(registers_.at(from));
    return residue.get_future();
  }

  void copy(Register to, Register from) override { registers_[to] = registers_.at(from); }

  BatchReport square(Register x, std::uint64_t count) override {
    mpz_class& value = registers_.at(x);
    for (std::uint64_t i = 0; i < count; ++i) value = ring_.reduce(value * value);
    return {{.products = count}};
  }

  BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t shift) override {
    // An exact engine gains nothing from a shift, so it works on the plain value.
    mpz_class& value = registers_.at(x);
    value = ring_.unshifted(value, shift);
    for (std::uint64_t i = 0; i < count; ++i) value = ring_.reduce(value * value - 2);
    value = ring_.shifted(value, ring_.shiftAfter(shift, count));
    return {{.products = count}};
  }

  BatchReport multiply(Register x, Register factor) override {
    registers_.at(x) = ring_.reduce(registers_.at(x) * registers_.at(factor));
    return {{.products = 1}};
  }

  BatchReport squareAndTriple(Register x, std::uint64_t count, const mpz_class& bits) override {
    mpz_class& value = registers_.at(x);
    for (auto bit = static_cast<mp_bitcnt_t>(count); bit-- != 0;)
      value = ring_.reduce(value * value * (1 + 2 * mpz_tstbit(bits.get_mpz_t(), bit)));
    return {{.products = count}};
  }

  std::unique_ptr<Spectra> openSpectra(std::size_t slots) override {
    return makeGmpSpectra(*this, ring_.exponent(), slots);
  }

 private:
  Mersenne ring_;
  std::map<Register, mpz_class> registers_;
};

}  // namespace

std::unique_ptr<Engine> makeGmpEngine(std::uint64_t exponent) {
  return std::make_unique<GmpEngine>(exponent);
}

// GMP ends the program where memory runs out, so this counts on little of it. A convolution's long product
// takes many times the room of its terms.
EngineOutlook gmpOutlook(std::uint64_t exponent) {
  constexpr double kMicrosecondsAtMillion = 3000;
  constexpr double kGrowth = 1.3;
  constexpr std::uint64_t kMemory = std::uint64_t{1} << 30;
  constexpr std::uint64_t kRoomPerResidue = 16;
  const std::uint64_t bytes = kRoomPerResidue * Mersenne(exponent).byteCount();
  return {.microseconds = kMicrosecondsAtMillion * std::pow(static_cast<double>(exponent) / 1e6, kGrowth),
          .totalBytes = kMemory,
          .freeBytes = kMemory,
          .engineBytes = bytes,
          .slotBytes = bytes,
          .mostTerms = 2048,
          .productCost = 1.5,
          .convolutionCost = 3};
}

}  // namespace culehmer
