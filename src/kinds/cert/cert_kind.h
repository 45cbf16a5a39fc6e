// A certification: squarings from a start value that PrimeNet has chosen, under the Gerbicz-Li check.
#pragma once

#include <cstdint>

#include "kinds/prp/prp_checkpoint.h"
#include "loop/test_loop.h"
#include "math/outcomes.h"

namespace culehmer {

TestSaves certSaves(const TestFiles& files);

// Resumes from `store`, and saves there. Throws as TestLoop does.
CertResult runCertification(const PrpTerm& first, std::uint64_t squarings, PrpStore& store,
                            EngineSource& engines, UserLink& user);

}  // namespace culehmer
