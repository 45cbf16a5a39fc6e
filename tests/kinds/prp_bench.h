// All that a PRP test needs around it.
#pragma once

#include "common/errors.h"
#include "common/io/sealed_record.h"
#include "kinds/built_in.h"
#include "kinds/prp/prp.h"
#include "kinds/test_bench.h"
#include "math/mersenne.h"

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

// The result of a certification of M1277 from that start value.
inline Json certify(const Folder& folder, unsigned start, std::uint64_t squarings, EngineSource& engines,
                    UserLink& user) {
  const InFolder inFolder(folder);
  folder.write("M1277.cert", Mersenne(1277).toBytes(start));
  const Assignment assignment{.exponent = 1277, .parameters = {{"squarings", squarings}}};
  return Json::parse(certKind().run({assignment, {}, engines, user}).resultLine);
}

inline void flipsABit(FaultSite& site) { site.value ^= 1024; }

}  // namespace culehmer::test
