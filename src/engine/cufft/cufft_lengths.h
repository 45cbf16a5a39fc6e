#pragma once

#include <span>

#include "engine/family.h"

namespace culehmer {

// The lengths up to 36M that beat all longer ones on an H100, in rising order.
std::span<const RatedLength> measuredCufftLengths();

}  // namespace culehmer
