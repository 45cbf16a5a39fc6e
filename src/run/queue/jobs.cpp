#include "run/queue/jobs.h"

#include <fmt/format.h>

#include <ctime>

#include "common/clock_time.h"
#include "common/identity.h"
#include "kinds/cert/certification.h"
#include "kinds/ll/ll_takeover.h"
#include "kinds/ll/lucas_lehmer.h"
#include "kinds/prp/prp.h"
#include "kinds/prp/prp_takeover.h"
#include "math/mersenne.h"
#include "math/numbers.h"
#include "work/results.h"

namespace culehmer {
namespace {

template <class Result>
Conclusion conclude(const Job& job, const Finished<Result>& finished, const std::string& finding) {
  const ErrorCounts& errors = finished.result.errors;
  const std::string faults = errors.faults() == 0 ? "" : errors.asSuffix() + ". " + errors.meaning();
  return {
      .endLine = fmt::format("{}{}K, {}, estimated total time = {}{}", finding, finished.result.length / 1024,
                             kNameAndVersion, clockTime(finished.elapsed), faults),
      .resultLine = jsonResult(finished.result, job.assignment.id, std::time(nullptr))};
}

Outcome runLl(const Job& job) {
  const std::uint64_t exponent = job.assignment.exponent;
  const TestFiles files{job.folder, exponent};
  LlStore store(llSaves(files), job.user.warner());
  takeOverLlTest(store, "", job.user);
  const auto finished =
      runLlTest({exponent, initialShift(job.settings, exponent)}, store, job.engines, job.user);
  if (!finished) return {std::nullopt, store.isBehind()};

  const LlResult& result = finished->result;
  const std::string verdict = result.isPrime ? "P, n = " : fmt::format("C, 0x{:016x}, ", result.res64);
  Conclusion conclusion = conclude(job, *finished, fmt::format("M( {} ){}", exponent, verdict));
  conclusion.isPrime = result.isPrime;
  if (job.settings.resultsFormat == ResultsFormat::kText) {
    conclusion.resultLine = textResult(result, job.assignment.id);
  }
  return {conclusion, store.isBehind()};
}

Outcome runPrp(const Job& job) {
  const PrpStart start{job.assignment.exponent, job.assignment.factors, job.settings.proofPower};
  const TestFiles files{job.folder, start.exponent};
  PrpStore store(prpSaves(files), job.user.warner());
  ProofStore proofStore(files, job.user.warner(), job.settings.termsFolder);
  if (!takeOverPrpTest(start.proofPower, store, proofStore, "", job.engines, job.user)) return {};
  const auto finished = runPrpTest(start, store, proofStore, job.engines, job.user);
  if (!finished) return {std::nullopt, store.isBehind()};

  const PrpResult& result = finished->result;
  Conclusion conclusion =
      conclude(job, *finished,
               fmt::format("{} is {}, 0x{:016x}, ", numberName(start.exponent, start.factors),
                           result.isPrime ? "a probable prime" : "composite", low64(result.residue)));
  conclusion.isPrime = result.isPrime;
  conclusion.proofPower = result.proof.power;
  return {conclusion, store.isBehind()};
}

Outcome runCert(const Job& job) {
  const std::uint64_t exponent = job.assignment.exponent;
  PrpStore store(certSaves({job.folder, exponent}), job.user.warner());
  const auto finished = runCertification(readCertStart(job.folder, exponent), job.assignment.squarings, store,
                                         job.engines, job.user);
  if (!finished) return {std::nullopt, store.isBehind()};
  const std::string finding =
      fmt::format("The certification of M{} gives {}, ", exponent, finished->result.hash);
  return {conclude(job, *finished, finding), store.isBehind()};
}

}  // namespace

TestSaves savesOf(const TestFiles& files, WorkType type) {
  if (type == WorkType::kLl) return llSaves(files);
  return type == WorkType::kPrp ? prpSaves(files) : certSaves(files);
}

Outcome Job::run() const {
  if (assignment.type == WorkType::kLl) return runLl(*this);
  return assignment.type == WorkType::kPrp ? runPrp(*this) : runCert(*this);
}

}  // namespace culehmer
