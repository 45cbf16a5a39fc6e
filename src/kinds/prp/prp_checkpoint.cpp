#include "kinds/prp/prp_checkpoint.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "common/io/sealed_record.h"
#include "common/text.h"
#include "kinds/prp/term_folders.h"
#include "math/mersenne.h"
#include "math/proof_layout.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

struct Format {
  std::string_view name;
  std::string_view unsealed;  // its forerunner, whose first line had bare numbers
};

constexpr Format kCheckpointFormat{"cuLehmer-prp-2", "cuLehmer-prp-1"};
constexpr Format kTermFormat{"cuLehmer-residue-2", "cuLehmer-residue-1"};

std::string encode(Format format, const PrpTerm& term, const Json& more) {
  Json head = {{"exponent", term.exponent},
               {"iteration", term.iteration},
               {"seal", term.seal ? *term.seal : presentSeal(term)}};
  head.update(more);
  std::string bytes = sealRecord(format.name, head, Mersenne(term.exponent).toBytes(term.value));
  requireIntact(term);  // or it would push out a good file
  return bytes;
}

Record recordAt(std::string_view start, Format format) {
  constexpr std::array kBareNumbers = {"exponent",  "iteration",    "origin",    "proof-power",
                                       "too-short", "milliseconds", "error-code"};
  const std::size_t lineEnd = start.find('\n');
  if (!start.starts_with(format.unsealed) || lineEnd == std::string_view::npos) {
    return peekRecord(start, format.name);
  }
  const std::vector<std::string_view> fields = split(start.substr(0, lineEnd), ' ');
  Record record{.body = start.substr(lineEnd + 1)};
  for (std::size_t i = 0; i < kBareNumbers.size() && i + 1 < fields.size(); ++i) {
    if (const auto number = wholeNumber(fields[i + 1])) record.head[kBareNumbers[i]] = *number;
  }
  return record;
}

PrpTerm termIn(const Record& record, std::uint64_t exponent) {
  const auto itsExponent = record.get<std::uint64_t>("exponent");
  if (itsExponent != exponent) throw InputError(fmt::format("is for M{}", itsExponent));
  std::optional<mpz_class> value = Mersenne(exponent).fromBytes(record.body);
  if (!value || *value == 0) throw InputError("holds an impossible residue");
  PrpTerm term = sealed(PrpTerm{exponent, record.get<std::uint64_t>("iteration"), std::move(*value)});
  if (record.head.contains("format") && term.seal != record.get<std::uint64_t>("seal")) {
    throw InputError("does not hold the state that was sealed");
  }
  return term;
}

SavedProgress progressIn(const Record& record) {
  return {.iteration = record.get<std::uint64_t>("iteration"),
          .elapsed = std::chrono::duration<double, std::milli>(record.get<double>("milliseconds")),
          .errors = ErrorCounts::fromCode(record.get<std::uint32_t>("error-code"))};
}

}  // namespace

std::string encodeCheckpoint(const PrpCheckpoint& checkpoint) {
  return encode(kCheckpointFormat, checkpoint.term,
                {{"origin", checkpoint.origin},
                 {"proof-power", checkpoint.proofPower},
                 {"too-short", checkpoint.floor.ofAll},
                 {"milliseconds", std::llround(checkpoint.elapsed.count() * 1000)},
                 {"error-code", checkpoint.errors.code()}});
}

std::string encodeProofTerm(const PrpTerm& term) { return encode(kTermFormat, term, Json::object()); }

PrpCheckpoint decodePrpCheckpoint(std::string_view bytes, std::uint64_t exponent) {
  const Record record = recordAt(withoutCrc(bytes), kCheckpointFormat);
  const SavedProgress progress = progressIn(record);
  PrpCheckpoint checkpoint{.term = termIn(record, exponent),
                           .origin = record.get<std::uint64_t>("origin"),
                           .proofPower = record.get<unsigned>("proof-power"),
                           .floor = {.ofAll = record.get<std::uint64_t>("too-short")},
                           .elapsed = progress.elapsed,
                           .errors = progress.errors};
  if (checkpoint.proofPower > highestProofPower(exponent))
    throw InputError("holds an impossible proof power");
  return checkpoint;
}

PrpTerm decodeProofTerm(std::string_view bytes, std::uint64_t exponent) {
  return termIn(recordAt(withoutCrc(bytes), kTermFormat), exponent);
}

std::optional<SavedProgress> peekPrpCheckpoint(const FileEnds& file, std::uint64_t exponent) {
  const Record record = recordAt(file.start, kCheckpointFormat);
  const std::uint64_t size =
      file.start.size() - record.body.size() + Mersenne(exponent).byteCount() + kCrcDigits;
  if (file.size != size || record.get<std::uint64_t>("exponent") != exponent) return std::nullopt;
  return progressIn(record);
}

TestSaves prpSaves(const TestFiles& files) {
  TestSaves saves = usualSaves(files, kPrpName, "prp", peekPrpCheckpoint);
  saves.otherFiles = {termFolderList(files)};
  saves.folders = termFolders;
  return saves;
}

}  // namespace culehmer
