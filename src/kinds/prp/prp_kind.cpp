// The PRP test, as a kind of work.
#include <fmt/format.h>

#include "common/text.h"
#include "kinds/built_in.h"
#include "kinds/pminus1/pm1_line.h"
#include "kinds/prp/prp.h"
#include "loop/calculator.h"
#include "math/mersenne.h"
#include "math/numbers.h"
#include "math/proof_layout.h"
#include "work/results.h"
#include "work/work_fields.h"

namespace culehmer {
namespace {

// Without known factors, type 5 is the same as type 1. A 0 asks for the usual. Empty if we can run it.
std::string troubleWithMethod(std::string_view base, std::string_view type, bool hasFactors) {
  if (base != "3" && base != "0")
    return fmt::format("the PRP base is {}, and only 3 is supported", inQuotes(base));
  if (type == "5" || type == "0" || (type == "1" && !hasFactors)) return {};
  return fmt::format("the residue type is {}, and only {} is supported", inQuotes(type),
                     hasFactors ? "5, with known factors," : "1");
}

std::string res2048(const mpz_class& residue) {
  mpz_class low;
  mpz_fdiv_r_2exp(low.get_mpz_t(), residue.get_mpz_t(), 2048);
  return fmt::format("{:0>512}", low.get_str(16));
}

std::string jsonResult(const PrpResult& result, std::string_view id) {
  Json line = {{"status", result.isPrime ? "P" : "C"}, {"exponent", result.exponent}};
  if (!result.factors.empty()) line["known-factors"] = result.factors;
  line["worktype"] = kPrpName;
  line["res64"] = fmt::format("{:016x}", low64(result.residue));
  line["res2048"] = res2048(result.residue);
  line["residue-type"] = result.factors.empty() ? 1 : 5;
  addHowItRan(line, result.ran);
  line["errors"]["gerbicz"] = result.ran.errors.gerbicz;
  if (result.proof.power != 0) {
    line["proof"] = {
        {"version", 2}, {"power", result.proof.power}, {"hashsize", 64}, {"md5", result.proof.md5}};
  }
  return signedOff(line, id, std::time(nullptr));
}

std::string verdictIn(const PrpResult& result) {
  return numberName(result.exponent, result.factors) +
         (result.isPrime ? " is a probable prime" : " is composite");
}

class PrpKind final : public Kind {
 public:
  PrpKind()
      : Kind({.worktype = kPrpName,
              .name = "a PRP test",
              .keywords = {"PRP", "PRPDC"},
              .workload = prpWorkload(kHighestProofPower),
              .finds = Finds::kProbablePrimes,
              .makesProofs = true,
              .prelude = &pm1Kind(),
              .progressType = "PRP",
              .progressFields = kPrpProgressFields,
              .flag = {"--prp", "run a PRP test of EXPONENT, with a proof, not Lucas-Lehmer",
                       "PRP=1,2,86243,-1"},
              .textVerdicts = {{" is not prime.  RES64", kPrpName},
                               {" is a probable prime", kPrpName, true}}}) {}

  [[nodiscard]] WorkLine parse(const LineParts& line) const override {
    std::string_view text = line.fields;
    Assignment assignment = blank();
    const Fields factors = takeFactors(text);
    Fields fields = positionalFields(text, assignment);
    if (fields.size() == 1) fields = {"1", "2", fields.front(), "-1"};  // gpuowl's short form
    if (fields.size() < 4 || fields.size() > 8) {
      throw InputError(R"(expected PRP=[key,]1,2,p,-1[,bits,saved[,base,type]][,"factors"])");
    }
    if (const auto refusal = refusalOfForm(fields)) return *refusal;
    fields.resize(8, "0");  // what is left out is the usual
    const std::string trouble = troubleWithMethod(fields[6], fields[7], !factors.empty());
    if (!trouble.empty()) return RefusedLine{.cause = trouble, .isMistake = false};
    if (fields[5].find_first_of("123456789") != std::string_view::npos)
      askForFactoringFirst(line, fields[4], fields[5], assignment);
    assignment.exponent = parseExponent(fields[2]);
    requirePrpExponent(assignment.exponent);
    assignment.factors = parseFactors(factors, assignment.exponent);
    return assignment;
  }

  [[nodiscard]] std::string withoutPrelude(std::string_view line) const override {
    return withPreludeMarked(line, "0");
  }

  [[nodiscard]] std::uint64_t iterations(const Assignment& assignment, unsigned /*stage*/) const override {
    return assignment.exponent;
  }

  [[nodiscard]] TestSaves saves(const TestFiles& files) const override { return prpSaves(files); }

  [[nodiscard]] Conclusion run(const Job& job) const override {
    const PrpStart start{job.assignment.exponent, job.assignment.factors, job.settings.proofPower};
    PrpStore store(saves(job.files()), job.user.warner(), job.storesBehind);
    ProofStore proofStore(job.files(), job.user.warner(), job.settings.termsFolder);
    takeOverPrpTest(start.proofPower, store, proofStore, job.reportedIn, job.engines, job.user);
    if (std::optional<Conclusion> prelude = runPrelude(job)) return *prelude;
    const PrpResult result = runPrpTest(start, store, proofStore, job.engines, job.user);
    return {.endLine = fmt::format("{}, 0x{:016x}, ", verdictIn(result), low64(result.residue)) +
                       inWords(result.ran),
            .resultLine = jsonResult(result, job.assignment.id),
            .isPrime = result.isPrime,
            .proofPower = result.proof.power};
  }

  [[nodiscard]] FinishedTrial runTrial(const Job& job, std::uint64_t iterations) const override {
    return runPrpTrial(job.assignment.exponent, iterations, job.engines, job.user);
  }
};

}  // namespace

const Kind& prpKind() {
  static const PrpKind kKind;
  return kKind;
}

bool verifyProofFile(const std::filesystem::path& file, EngineSource& engines, UserLink& user) {
  const Proof proof = readProof(file);
  const std::string number = numberName(proof.exponent, proof.factors);
  user.say(fmt::format("Verifying {}, a proof of power {} for {}, by about {} squarings.", file.string(),
                       proof.power(), number, spanAfter(proof.exponent, proof.power())));
  const std::optional<PrpResult> shown = verifyProof(proof, engines, user);
  if (shown)
    user.say(fmt::format("The proof holds: {}, with the residue 0x{:016x}.", verdictIn(*shown),
                         low64(shown->residue)));
  return shown.has_value();
}

}  // namespace culehmer
