#pragma once

#include "engine/family.h"

namespace culehmer {

const EngineFamily& fusedFamily();   // in double precision
const EngineFamily& hybridFamily();  // in single precision and modulo a prime

}  // namespace culehmer
