// Exact arithmetic on the CPU: for tiny exponents, machines with no GPU, and checking the other engines.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/engine.h"

namespace culehmer {

std::unique_ptr<Engine> makeGmpEngine(std::uint64_t exponent);

EngineOutlook gmpOutlook(std::uint64_t exponent);

}  // namespace culehmer
