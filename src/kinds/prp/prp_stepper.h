// A PRP test or a certification, as the test loop sees it.
#pragma once

#include <memory>

#include "kinds/prp/prp_history.h"

namespace culehmer {

// At the history's checked state.
std::unique_ptr<Stepper> makePrpStepper(std::unique_ptr<Engine> engine, PrpHistory& history,
                                        const LoopSettings& settings);

}  // namespace culehmer
