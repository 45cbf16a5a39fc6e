#include "engine/engine.h"

#include <stdexcept>
#include <utility>

#include "engine/gmp/gmp_engine.h"
#include "engine/spectra.h"

namespace culehmer {

std::future<SealedResidue> Engine::readSealed(Register from) {
  return std::async(std::launch::deferred, [residue = read(from)]() mutable {
    mpz_class value = residue.get();
    const std::uint64_t seal = sealOf(value);
    return SealedResidue{.value = std::move(value), .seal = seal};
  });
}

std::future<std::uint64_t> Engine::readLow64(Register from) {
  return std::async(std::launch::deferred, [residue = read(from)]() mutable { return low64(residue.get()); });
}

// Each call may wait for a card, so a run of zeros goes in one.
BatchReport Engine::squareAndMultiply(Register x, std::uint64_t count, const mpz_class& bits,
                                      Register factor) {
  BatchReport report;
  std::uint64_t owed = 0;
  for (auto bit = static_cast<mp_bitcnt_t>(count); bit-- != 0;) {
    ++owed;
    if (mpz_tstbit(bits.get_mpz_t(), bit) == 0) continue;
    report += square(x, std::exchange(owed, 0));
    report += multiply(x, factor);
  }
  if (owed != 0) report += square(x, owed);
  return report;
}

BatchReport Engine::squareAndTriple(Register /*x*/, std::uint64_t /*count*/, const mpz_class& /*bits*/) {
  throw std::logic_error("the engine was not opened to triple");
}

std::unique_ptr<Spectra> Engine::openSpectra(std::size_t /*slots*/) {
  throw std::logic_error("the engine was not opened to keep spectra");
}

EngineOutlook EngineSource::outlook(std::uint64_t exponent, const LengthFloor& /*floor*/,
                                    Workload /*workload*/) {
  return gmpOutlook(exponent);
}

}  // namespace culehmer
