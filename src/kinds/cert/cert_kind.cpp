// The certification of someone else's proof, as a kind of work.
#include <fmt/format.h>

#include "kinds/built_in.h"
#include "kinds/cert/certification.h"
#include "kinds/prp/proof.h"
#include "math/numbers.h"
#include "work/results.h"
#include "work/work_fields.h"

namespace culehmer {
namespace {

constexpr const char* kSquarings = "squarings";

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
              .progressType = "PRP"}) {}

  [[nodiscard]] WorkLine parse(std::string_view text) const override {
    Assignment assignment = blank();
    const Fields fields = positionalFields(text, assignment);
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

  void requireReady(const Assignment& assignment) const override { readCertStart({}, assignment.exponent); }

  [[nodiscard]] Outcome run(const Job& job) const override {
    PrpStore store(saves(job.files()), job.user.warner());
    const auto finished = runCertification(readCertStart({}, job.assignment.exponent),
                                           iterations(job.assignment, 0), store, job.engines, job.user);
    if (!finished) return {std::nullopt, store.isBehind()};

    const CertResult& result = finished->result;
    const std::string finding =
        fmt::format("The certification of M{} gives {}, ", result.exponent, result.hash);
    return {Conclusion{.endLine = finding + howItRan(result.length, finished->elapsed, result.errors),
                       .resultLine = jsonResult(result, job.assignment.id)},
            store.isBehind()};
  }
};

}  // namespace

const Kind& certKind() {
  static const CertKind kKind;
  return kKind;
}

}  // namespace culehmer
