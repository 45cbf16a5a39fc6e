#include "kinds/cert/cert_kind.h"

#include <fmt/format.h>

#include <algorithm>
#include "common/hashes.h"
#include "kinds/built_in.h"
#include "kinds/prp/proof.h"
#include "kinds/prp/prp_history.h"
#include "kinds/takeover/take_over.h"
#include "math/numbers.h"
#include "math/term_seal.h"
#include "work/results.h"
#include "work/work_fields.h"

namespace culehmer {
namespace {

constexpr const char* kSquarings = "squarings";
constexpr std::string_view kStartExtension = "cert";

// PrimeNet reads the digest as a number, lowest byte first.
std::string hashOf(const PrpTerm& last) {
  std::string digest = sha3(Mersenne(last.exponent).toBytes(last.value));
  requireIntact(last);
  std::ranges::reverse(digest);
  return inHex(digest);
}

// From M<p>.cert. Throws InputError.
PrpTerm readCertStart(std::uint64_t exponent) {
  const Mersenne ring(exponent);
  const std::filesystem::path file = TestFiles{{}, exponent}.named(kStartExtension);
  const std::optional<std::string> bytes = readFile(file, ring.byteCount());
  if (!bytes) throw InputError(fmt::format("the start value {} is missing", file.string()));
  std::optional<mpz_class> value = ring.fromBytes(*bytes);
  if (!value || *value == 0) {
    throw InputError(fmt::format("the start value {} is not {} bytes that hold a residue other than 0",
                                 file.string(), ring.byteCount()));
  }
  return sealed(PrpTerm{.exponent = exponent, .iteration = 0, .value = std::move(*value)});
}

std::string jsonResult(const CertResult& result, std::string_view id) {
  Json line = {{"worktype", "Cert"},
               {"exponent", result.exponent},
               {"sha3-hash", result.hash},
               {kSquarings, result.squarings}};
  addHowItRan(line, result.length, 0, result.errors);
  line["errors"]["gerbicz"] = result.errors.gerbicz;
  return signedOff(line, id, std::time(nullptr));
}

class CertKind final : public Kind {
 public:
  CertKind()
      : Kind({.worktype = "Cert",
              .name = "a certification",
              .keywords = {"Cert"},
              .priority = 1,  // PrimeNet wants them back quickly
              .workload = prpWorkload(0),
              .isShort = true,
              .progressType = "PRP",
              .progressFields = kPrpProgressFields,
              .oldNoteParameter = kSquarings}) {}

  [[nodiscard]] WorkLine parse(const LineParts& line) const override {
    Assignment assignment = blank();
    const Fields fields = positionalFields(line.fields, assignment);
    if (fields.size() != 5) throw InputError("expected Cert=[key,]1,2,p,-1,squarings");
    if (const auto refusal = refusalOfForm(fields)) return *refusal;
    assignment.exponent = parseExponent(fields[2]);
    assignment.parameters[kSquarings] = parseNumber(fields[4], 1, kLargestExponent);
    return assignment;
  }

  // Not known if its line has gone.
  [[nodiscard]] std::uint64_t iterations(const Assignment& assignment, unsigned /*stage*/) const override {
    return assignment.parameters.empty() ? 0 : assignment.parameters.at(kSquarings);
  }

  [[nodiscard]] TestSaves saves(const TestFiles& files) const override { return certSaves(files); }

  void requireReady(const Assignment& assignment) const override { readCertStart(assignment.exponent); }

  [[nodiscard]] Conclusion run(const Job& job) const override {
    PrpStore store(saves(job.files()), job.user.warner(), job.storesBehind);
    const CertResult result = runCertification(readCertStart(job.assignment.exponent),
                                               iterations(job.assignment, 0), store, job.engines, job.user);
    const std::string finding =
        fmt::format("The certification of M{} gives {}, ", result.exponent, result.hash);
    return {.endLine = finding + howItRan(result.length, result.elapsed, result.errors),
            .resultLine = jsonResult(result, job.assignment.id)};
  }
};

}  // namespace

const Kind& certKind() {
  static const CertKind kKind;
  return kKind;
}

TestSaves certSaves(const TestFiles& files) {
  TestSaves saves = usualSaves(files, "Cert", "certifying", peekPrpCheckpoint);
  saves.otherFiles = {files.named(kStartExtension)};
  return saves;
}

CertResult runCertification(const PrpTerm& first, std::uint64_t squarings, PrpStore& store,
                            EngineSource& engines, UserLink& user) {
  PrpHistory history(first, squarings, {.checkpoints = &store});
  history.setProofPower(0);
  if (history.lastGoodIteration() == 0) warnOfFreshStart(store.saves().files, {}, user.warner());
  TestLoop loop(history.plan(store.saves().kind), history, engines, user);
  user.say(fmt::format("Certification of M{}, by {} squarings.", first.exponent, squarings));
  return loop.runFor<CertResult>({.exponent = first.exponent, .squarings = squarings},
                                 [&](CertResult& result) { result.hash = hashOf(history.checked().term); });
}

}  // namespace culehmer
