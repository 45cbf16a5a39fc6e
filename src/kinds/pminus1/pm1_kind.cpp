// P−1 factoring, as a kind of work and as the prelude to a test.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/errors.h"
#include "kinds/built_in.h"
#include "kinds/pminus1/factors.h"
#include "kinds/pminus1/odds.h"
#include "kinds/pminus1/pm1_line.h"
#include "kinds/pminus1/pminus1.h"
#include "math/numbers.h"
#include "work/results.h"

namespace culehmer {
namespace {

Pm1Request requestOf(const Job& job) {
  const Assignment& assignment = job.assignment;
  const Factoring& asked = assignment.factoring;
  return {.stakes = {.exponent = assignment.exponent,
                     .trialBits = asked.trialBits.value_or(usualTrialBits(assignment.exponent)),
                     .testsSaved = asked.testsSaved.value_or(1)},
          .asked = {asked.b1, asked.b2},
          .knownFactors = assignment.factors,
          .runsEvenAtALoss = !asked.testsSaved,
          .memory = [&job] { return MemoryShare{job.settings.cardMemory, job.card.tests()}; },
          // Its test comes next, and no other line is to get in before that.
          .leaveCard = assignment.hasPrelude ? [] {} : job.card.leave,
          .storesBehind = job.storesBehind};
}

std::string resultLineOf(const Pm1Result& result, const Assignment& assignment) {
  Json line = {{"status", result.factors.empty() ? "NF" : "F"}, {"exponent", assignment.exponent}};
  if (!assignment.factors.empty()) line["known-factors"] = assignment.factors;
  line["worktype"] = kPm1Name;
  if (!result.factors.empty()) line["factors"] = result.factors;
  line["b1"] = result.covered.b1;
  if (result.covered.hasStage2()) {
    line["b2"] = result.covered.b2;
    line["stage2-fft-length"] = result.stage2Length;
  }
  addHowItRan(line, result.ran);
  line.erase("shift-count");
  line["errors"]["checksum"] = result.ran.errors.checksum;
  return signedOff(line, assignment.id, std::time(nullptr));
}

std::string findingOf(const Pm1Result& result, const Assignment& assignment) {
  const std::size_t count = result.factors.size();
  return fmt::format("P-1 finds {} of {} with B1 = {}{}, ",
                     count == 0 ? "no factor" : fmt::format("{} factor{}", count, count == 1 ? "" : "s"),
                     numberName(assignment.exponent, assignment.factors), result.covered.b1,
                     result.covered.hasStage2() ? fmt::format(" and B2 = {}", result.covered.b2) : "");
}

class Pm1Kind final : public Kind {
 public:
  Pm1Kind()
      : Kind({.worktype = kPm1Name,
              .name = "P-1 factoring",
              .keywords = {kChosenBoundsKeyword, kGivenBoundsKeyword},
              .workload = kStage1Workload,
              .takesBounds = true,
              .keepsSavesForOtherLines = true,
              .flag = {"--pm1", "look for a factor of 2^EXPONENT - 1 by P-1",
                       "Pminus1=1,2,86243,-1,50000,5000000"}}) {}

  [[nodiscard]] WorkLine parse(const LineParts& line) const override {
    return readFactoringLine(line, blank());
  }

  // A rough figure for both stages, which take about as long as each other. Its saves have the true ones.
  [[nodiscard]] std::uint64_t iterations(const Assignment& assignment, unsigned /*stage*/) const override {
    constexpr std::uint64_t kUsualExponentPerB1 = 200;
    const Factoring& asked = assignment.factoring;
    const std::uint64_t b1 = asked.b1 != 0 ? asked.b1 : assignment.exponent / kUsualExponentPerB1 + 1;
    return asked.b2 == b1 ? b1 * 3 / 2 : b1 * 3;
  }

  [[nodiscard]] TestSaves saves(const TestFiles& files) const override { return pm1Saves(files); }

  [[nodiscard]] Conclusion run(const Job& job) const override {
    const Assignment& assignment = job.assignment;
    PMinus1 factoring(requestOf(job), job.files(), job.engines, job.user);
    if (!factoring.pays()) {
      throw NeedlessWork(
          fmt::format("no bounds for P-1 of M{} would save more time than they take", assignment.exponent));
    }
    const Pm1Result result = factoring.run();
    for (const std::string& factor : result.factors) {
      job.user.say(fmt::format("***   M{} has the {}factor {}   ***", assignment.exponent,
                               isPrimeFactor(factor) ? "" : "composite ", factor));
    }
    return {.endLine = findingOf(result, assignment) + inWords(result.ran),
            .resultLine = resultLineOf(result, assignment),
            .isPrelude = assignment.hasPrelude && result.factors.empty()};
  }
};

}  // namespace

const Kind& pm1Kind() {
  static const Pm1Kind kKind;
  return kKind;
}

FactoringTrial tryFactoring(const Job& job) {
  const Pm1Result result = PMinus1(requestOf(job), std::nullopt, job.engines, job.user).run();
  if (result.factors.empty() && result.covered.b2 < job.assignment.factoring.b2)
    throw UnfitWork("there is too little memory for stage 2");
  return {result.factors, result.ran.errors};
}

}  // namespace culehmer
