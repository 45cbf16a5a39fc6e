// All that a PRP test needs around it.
#pragma once

#include "common/errors.h"
#include "kinds/prp/prp.h"
#include "kinds/test_bench.h"

namespace culehmer::test {

// One start of the program. A second one on the same folder is a restart.
struct PrpBench {
  PrpBench(const Folder& folder, PrpStart wanted, const std::filesystem::path& otherDisk = {})
      : start(std::move(wanted)),
        store(prpSaves({folder.path(), start.exponent}), user.warner()),
        proofStore({folder.path(), start.exponent}, user.warner(), otherDisk) {}

  // A result with an exponent of 0 if the test was stopped.
  PrpResult run() {
    return unlessStopped([&] { return runPrpTest(start, store, proofStore, engines, user); })
        .value_or(PrpResult());
  }

  void stopAt(std::uint64_t squarings) {
    engines.faults.push_back({squarings, [this](FaultSite& /*site*/) { user.stop = true; }});
  }

  // A stop takes effect a little later, but this ends the run just there: `run` throws CardLost.
  void endAtCheckpoint(std::uint64_t iteration) {
    user.wanted.checkpointIterations = user.wanted.interimIterations = iteration;
    user.onLine = [](const std::string& line) {
      if (line.starts_with("Interim")) throw CardLost("that is far enough");
    };
  }

  PrpStart start;
  NoteTaker user;
  FaultyEngines engines;
  PrpStore store;
  ProofStore proofStore;
};

inline void flipsABit(FaultSite& site) { site.value ^= 1024; }

}  // namespace culehmer::test
