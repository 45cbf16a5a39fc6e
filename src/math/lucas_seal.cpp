#include "math/lucas_seal.h"

#include <fmt/format.h>

#include "math/checksum.h"
#include "math/mersenne.h"

namespace culehmer {
namespace {

std::uint32_t reduced(std::uint64_t sum) { return static_cast<std::uint32_t>(sum % kChecksumModulus); }

std::uint32_t presentSeal(const LlTerm& term) {
  return sealOf(checksumOf(term.shifted), placeChecksum(term.iteration, term.shift));
}

}  // namespace

// 3 and 5 are prime to the modulus, so no flipped bit is lost, and differ, so that a swap shows.
std::uint32_t placeChecksum(std::uint64_t iteration, std::uint64_t shift) {
  return reduced(3 * (iteration % kChecksumModulus) + 5 * (shift % kChecksumModulus));
}

std::uint32_t sealOf(std::uint32_t residueChecksum, std::uint32_t placeChecksum) {
  return reduced(std::uint64_t{residueChecksum} + placeChecksum);
}

LlTerm sealed(LlTerm term) {
  term.seal = presentSeal(term);
  return term;
}

bool isIntact(const LlTerm& term) { return !term.seal || term.seal == presentSeal(term); }

void requireIntact(const LlTerm& term) {
  if (isIntact(term)) return;
  throw ChecksumFailure(
      fmt::format("the checksum of iteration {} failed in the computer's own memory", term.iteration));
}

LlPlace::LlPlace(const LlTerm& term)
    : exponent(term.exponent),
      iteration(term.iteration),
      shift(term.shift),
      checksum(placeChecksum(iteration, shift)) {}

void LlPlace::advance(std::uint64_t iterations) {
  const std::uint64_t nextShift = Mersenne(exponent).shiftAfter(shift, iterations);
  // Only the change is added, so an earlier disagreement stays.
  checksum = reduced(std::uint64_t{checksum} + placeChecksum(iterations, nextShift) + kChecksumModulus -
                     placeChecksum(0, shift));
  iteration += iterations;
  shift = nextShift;
  if (checksum != placeChecksum(iteration, shift)) {
    throw ChecksumFailure("the checksum of the iteration and the shift failed in the computer's own memory");
  }
}

}  // namespace culehmer
