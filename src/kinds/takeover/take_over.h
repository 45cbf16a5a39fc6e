// Going on with a test that PRPLL or gpuowl began (docs/using/from-prpll.md).
//
// Call these before a test runs. Where it has no checkpoint, they write one from the other program's save;
// and where it will start from 0 although the folder has some save of its exponent, they say why. They throw
// if the checkpoint cannot be written, since the test would then start from 0.
#pragma once

#include <optional>

#include "engine/engine.h"
#include "kinds/prp/proof_store.h"
#include "loop/user_link.h"
#include "saves/checkpoint_store.h"

namespace culehmer {

void takeOverLlTest(const TestFiles& files, LlStore& store, UserLink& user);

// The proof's terms are copied too, for `proofPower` or else the usual one. False if a stop was requested.
[[nodiscard]] bool takeOverPrpTest(const TestFiles& files, std::optional<unsigned> proofPower,
                                   PrpStore& store, ProofStore& proofStore, EngineSource& engines,
                                   UserLink& user);

}  // namespace culehmer
