#include "run/work_settings.h"

#include <random>

namespace culehmer {

std::uint64_t initialShift(const WorkSettings& settings, std::uint64_t exponent) {
  if (settings.shift) return *settings.shift % exponent;
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>(1, exponent - 1)(entropy);
}

}  // namespace culehmer
