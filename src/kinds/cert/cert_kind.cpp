// A certification: squarings from a start value that PrimeNet has chosen, under the Gerbicz-Li check.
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

  [[nodiscard]] TestSaves saves(const TestFiles& files) const override {
    TestSaves saves = usualSaves(files, traits().worktype, "certifying", peekPrpCheckpoint);
    saves.otherFiles = {files.named(kStartExtension)};
    return saves;
  }

  void requireReady(const Assignment& assignment) const override { readCertStart(assignment.exponent); }

  [[nodiscard]] Conclusion run(const Job& job) const override {
    const std::uint64_t exponent = job.assignment.exponent;
    const std::uint64_t squarings = iterations(job.assignment, 0);
    PrpStore store(saves(job.files()), job.user.warner(), job.storesBehind);
    PrpHistory history(readCertStart(exponent), squarings, {.checkpoints = &store});
    history.setProofPower(0);
    if (history.lastGoodIteration() == 0) warnOfFreshStart(job.files(), {}, job.user.warner());
    TestLoop loop(history.plan(traits().worktype), history, job.engines, job.user);
    job.user.say(fmt::format("Certification of M{}, by {} squarings.", exponent, squarings));
    std::string hash;
    const HowItRan ran = loop.run([&] { hash = hashOf(history.checked().term); });

    Json line = {{"worktype", traits().worktype},
                 {"exponent", exponent},
                 {"sha3-hash", hash},
                 {kSquarings, squarings}};
    addHowItRan(line, ran);
    line["errors"]["gerbicz"] = ran.errors.gerbicz;
    return {.endLine = fmt::format("The certification of M{} gives {}, {}", exponent, hash, inWords(ran)),
            .resultLine = signedOff(line, job.assignment.id, std::time(nullptr))};
  }
};

}  // namespace

const Kind& certKind() {
  static const CertKind kKind;
  return kKind;
}

}  // namespace culehmer
