// All that a PRP test needs around it.
#pragma once

#include "primality/prp/prp.h"
#include "primality/test_bench.h"

namespace culehmer::test {

// One start of the program. A second one on the same folder is a restart.
struct PrpBench {
  PrpBench(const Folder& folder, PrpStart wanted)
      : start(std::move(wanted)),
        store(folder.path(), start.exponent, WorkType::kPrp, [this](const auto& line) { user.warn(line); }),
        proofStore(folder.path(), start.exponent, [this](const auto& line) { user.warn(line); }) {}

  // A result with an exponent of 0 if the test was stopped.
  PrpResult run() {
    return runPrpTest(start, store, proofStore, engines, user).value_or(Finished<PrpResult>()).result;
  }

  void stopAt(std::uint64_t squarings) {
    engines.faults.push_back({squarings, [this](FaultSite& /*site*/) { user.stop = true; }});
  }

  PrpStart start;
  NoteTaker user;
  FaultyEngines engines;
  PrpStore store;
  ProofStore proofStore;
};

inline void flipsABit(FaultSite& site) { site.value ^= 1024; }

}  // namespace culehmer::test
