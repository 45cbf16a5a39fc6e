#pragma once

#include "engine/family.h"

namespace culehmer {

const EngineFamily& fusedFamily();   // in double precision
const EngineFamily& hybridFamily();  // in single precision and modulo 2^31 − 1

}  // namespace culehmer
