#include "engine/engine.h"

#include <utility>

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

}  // namespace culehmer
