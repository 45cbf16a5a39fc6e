#include "kinds/ll/ll_kind.h"

#include <fmt/format.h>

#include <random>

#include "common/identity.h"
#include "kinds/ll/lucas_lehmer.h"
#include "kinds/takeover/take_over.h"
#include "math/term_seal.h"
#include "work/results.h"

namespace culehmer {
namespace {

LlStart startOf(const Job& job) {
  return {job.assignment.exponent, initialShift(job.settings, job.assignment.exponent)};
}

// Where the test has no checkpoint, this writes one from PRPLL's or gpuowl's save, or says why not.
// The test gives any checkpoint that it loads the Jacobi check, while it goes on. So the save before is taken
// too, to fall back on.
void takeOverLlTest(LlStore& store, const std::string& reportedIn, UserLink& user) {
  const TakeOver takeOver(store, OwlTest::kLl, reportedIn, user);
  const OwlFile* newest = nullptr;
  std::vector<LlCheckpoint> oldestFirst;
  for (const OwlFile& file : takeOver.saves()) {
    std::optional<OwlSave> save = takeOver.theirs().read(file, OwlTest::kLl, user.warner());
    if (!save) continue;
    if (newest == nullptr) newest = &file;
    // A fresh shift would pass off the iterations so far as independent of another unshifted test.
    LlTerm term{.exponent = save->header.exponent,
                .iteration = save->header.iteration,
                .shift = 0,
                .shifted = std::move(save->value)};
    oldestFirst.insert(oldestFirst.begin(),
                       {.term = sealed(std::move(term)), .elapsed = save->header.elapsed});
    if (oldestFirst.size() == 2) break;
  }
  for (const LlCheckpoint& checkpoint : oldestFirst) store.save(checkpoint);
  newest != nullptr ? takeOver.took(*newest, store.isBehind()) : takeOver.tookNothing();
}

class LlKind final : public Kind {
 public:
  LlKind()
      : Kind({.worktype = kLlName,
              .name = "a Lucas-Lehmer test",
              .keywords = {"Test", "DoubleCheck", "AdvancedTest"},
              .workload = llWorkload(true),
              .finds = Finds::kPrimes,
              .hasShift = true,
              .prelude = &pm1Kind(),
              .progressType = "LL",
              .mailFolderPrefix = "ll-",
              // CUDALucas's, and those that Prime95 and Mlucas write beside their JSON or wrote before it.
              .textVerdicts = {{" )C,", kLlName},
                               {" )P,", kLlName, true},
                               {" is not prime. Res64", kLlName},
                               {" is prime!", kLlName, true},
                               {" is a new MERSENNE PRIME", kLlName, true},
                               {" is a known MERSENNE PRIME", kLlName, true}}}) {}

  [[nodiscard]] WorkLine parse(const LineParts& line) const override {
    Assignment assignment = blank();
    readLlFields(line, assignment);
    return assignment;
  }

  [[nodiscard]] std::string withoutPrelude(std::string_view line) const override {
    return withPreludeMarked(line, "1");
  }

  [[nodiscard]] std::uint64_t iterations(const Assignment& assignment, unsigned /*stage*/) const override {
    return lastIteration(assignment.exponent);
  }

  [[nodiscard]] TestSaves saves(const TestFiles& files) const override { return llSaves(files); }

  [[nodiscard]] Conclusion run(const Job& job) const override {
    LlStore store(saves(job.files()), job.user.warner(), job.storesBehind);
    takeOverLlTest(store, job.reportedIn, job.user);
    if (std::optional<Conclusion> prelude = runPrelude(job)) return *prelude;
    const LlResult result = runLlTest(startOf(job), store, job.engines, job.user);
    const std::string verdict = result.isPrime ? "P, n = " : fmt::format("C, 0x{:016x}, ", result.res64);
    const bool isText = job.settings.resultsFormat == ResultsFormat::kText;
    return {.endLine = fmt::format("M( {} ){}", result.exponent, verdict) + inWords(result.ran),
            .resultLine = isText ? textResult(result, job.assignment.id)
                                 : jsonResult(result, job.assignment.id, std::time(nullptr)),
            .isPrime = result.isPrime};
  }

  [[nodiscard]] FinishedTrial runTrial(const Job& job, std::uint64_t iterations) const override {
    return runLlTrial(startOf(job), iterations, job.engines, job.user);
  }
};

}  // namespace

const Kind& llKind() {
  static const LlKind kKind;
  return kKind;
}

std::uint64_t initialShift(const KindSettings& settings, std::uint64_t exponent) {
  if (settings.shift) return *settings.shift % exponent;
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>(1, exponent - 1)(entropy);
}

std::string jsonResult(const LlResult& result, std::string_view id, std::time_t when) {
  Json line = {{"status", result.isPrime ? "P" : "C"}, {"exponent", result.exponent}, {"worktype", kLlName}};
  if (!result.isPrime) line["res64"] = fmt::format("{:016x}", result.res64);
  addHowItRan(line, result.ran, result.shift);
  line["errors"]["Jacobi"] = result.ran.errors.jacobi;
  line["errors"]["checksum"] = result.ran.errors.checksum;
  return signedOff(line, id, when);
}

std::string textResult(const LlResult& result, std::string_view id) {
  const std::string verdict = result.isPrime ? "P" : fmt::format("C, 0x{:016x}", result.res64);
  return withKey(fmt::format("M( {} ){}, offset = {}, n = {}K, {}", result.exponent, verdict, result.shift,
                             result.ran.length / 1024, kNameAndVersion),
                 id);
}

}  // namespace culehmer
