// Lucas-Lehmer, as the test loop sees it.
#pragma once

#include <memory>

#include "kinds/ll/ll_history.h"

namespace culehmer {

// At the history's latest state.
std::unique_ptr<Stepper> makeLlStepper(std::unique_ptr<Engine> engine, LlHistory& history);

}  // namespace culehmer
