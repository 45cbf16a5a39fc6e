// The probable-prime test in base 3, and the verifying of anyone's proof. Each throws as TestLoop does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kinds/prp/proof.h"
#include "kinds/prp/proof_store.h"
#include "kinds/prp/prp_checkpoint.h"
#include "loop/test_loop.h"
#include "math/outcomes.h"

namespace culehmer {

struct PrpStart {
  std::uint64_t exponent = 0;  // an odd prime
  std::vector<std::string> factors{};
  std::optional<unsigned> proofPower{};  // if absent, the exponent and the disk decide
};

// For use before a test runs. Where it has no checkpoint, this writes one from PRPLL's or gpuowl's save, or
// says why not. The proof's terms are copied too, for `proofPower` or else the usual one. `reportedIn` names
// a results file that has a result of such a test, if any has.
void takeOverPrpTest(std::optional<unsigned> proofPower, PrpStore& store, ProofStore& proofStore,
                     const std::string& reportedIn, EngineSource& engines, UserLink& user);

// Resumes from `store`, and saves there. The proof is left in `proofStore`, verified.
PrpResult runPrpTest(const PrpStart& start, PrpStore& store, ProofStore& proofStore, EngineSource& engines,
                     UserLink& user);

// From 1 to `exponent` iterations, all of them checked.
FinishedTrial runPrpTrial(std::uint64_t exponent, std::uint64_t iterations, EngineSource& engines,
                          UserLink& user);

// What the proof shows, which is a residue and a verdict. Nothing if it does not hold.
std::optional<PrpResult> verifyProof(const Proof& proof, EngineSource& engines, UserLink& user);

}  // namespace culehmer
