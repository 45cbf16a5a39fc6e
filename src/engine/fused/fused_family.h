#pragma once

#include "engine/family.h"

namespace culehmer {

const EngineFamily& fusedFamily();

}  // namespace culehmer
