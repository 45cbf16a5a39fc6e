#pragma once

#include <string>

#include "kinds/ll/ll_checkpoint.h"
#include "loop/user_link.h"

namespace culehmer {

// For use before a test runs. Where it has no checkpoint, this writes one from PRPLL's or gpuowl's save, or
// says why not. `reportedIn` names a results file that has a result of such a test, if any has.
void takeOverLlTest(LlStore& store, const std::string& reportedIn, UserLink& user);

}  // namespace culehmer
