#pragma once

#include "engine/family.h"

namespace culehmer {

const EngineFamily& cufftFamily();

}  // namespace culehmer
