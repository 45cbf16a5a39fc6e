#include "kinds/pminus1/pm1_checkpoint.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "common/io/sealed_record.h"
#include "math/mersenne.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

constexpr std::string_view kPm1Format = "cuLehmer-pminus1-1";

void forEachPlainMember(auto& checkpoint, const auto& visit) {
  visit("exponent", checkpoint.term.exponent);
  visit("stage", checkpoint.stage);
  visit("iteration", checkpoint.term.iteration);
  visit("iterations", checkpoint.iterations);
  visit("iterations-after", checkpoint.iterationsAfter);
  visit("b1", checkpoint.bounds.b1);
  visit("b2", checkpoint.bounds.b2);
  visit("chosen-for", checkpoint.chosenFor);
  visit("origin", checkpoint.origin);
  visit("whole", checkpoint.coverage.whole);
  visit("from", checkpoint.coverage.from);
  visit("to", checkpoint.coverage.to);
  visit("multiplier", checkpoint.coverage.multiplier);
  visit("fft-length", checkpoint.length);
}

// All but the residue.
Pm1Checkpoint headOf(const Record& record, std::uint64_t exponent) {
  Pm1Checkpoint checkpoint;
  forEachPlainMember(checkpoint,
                     [&]<class Value>(const char* name, Value& value) { value = record.get<Value>(name); });
  checkpoint.term.seal = record.get<std::uint64_t>("seal");
  checkpoint.elapsed = std::chrono::duration<double, std::milli>(record.get<double>("milliseconds"));
  checkpoint.errors = ErrorCounts::fromCode(record.get<std::uint32_t>("error-code"));
  if (checkpoint.term.exponent != exponent)
    throw InputError(fmt::format("is for M{}", checkpoint.term.exponent));
  const auto [b1, b2] = checkpoint.bounds;
  if (b1 < kLeastB1 || b1 > kLargestB1 || b2 > kLargestB2 ||
      checkpoint.term.iteration > checkpoint.iterations)
    throw InputError("holds impossible bounds");
  return checkpoint;
}

std::optional<SavedProgress> peekPm1Checkpoint(const FileEnds& file, std::uint64_t exponent) {
  const Pm1Checkpoint checkpoint = headOf(peekRecord(file.start, kPm1Format), exponent);
  return SavedProgress{.iteration = checkpoint.term.iteration,
                       .elapsed = checkpoint.elapsed,
                       .errors = checkpoint.errors,
                       .stage = checkpoint.stage,
                       .iterations = checkpoint.iterations,
                       .iterationsAfter = checkpoint.iterationsAfter};
}

}  // namespace

std::string encodeCheckpoint(const Pm1Checkpoint& checkpoint) {
  const PrpTerm& term = checkpoint.term;
  Json head;
  forEachPlainMember(checkpoint, [&](const char* name, const auto& value) { head[name] = value; });
  head["seal"] = term.seal ? *term.seal : presentSeal(term);
  head["milliseconds"] = std::llround(checkpoint.elapsed.count() * 1000);
  head["error-code"] = checkpoint.errors.code();
  std::string bytes = sealRecord(kPm1Format, head, Mersenne(term.exponent).toBytes(term.value));
  requireIntact(term);  // or it would push out a good file
  return bytes;
}

Pm1Checkpoint decodePm1Checkpoint(std::string_view bytes, std::uint64_t exponent) {
  const Record record = openRecord(bytes, kPm1Format);
  Pm1Checkpoint checkpoint = headOf(record, exponent);
  std::optional<mpz_class> value = Mersenne(exponent).fromBytes(record.body);
  if (!value) throw InputError("holds an impossible residue");
  checkpoint.term.value = std::move(*value);
  if (!isIntact(checkpoint.term)) throw InputError("does not hold the state that was sealed");
  return checkpoint;
}

TestSaves stageSaves(const TestFiles& files, unsigned stage) {
  TestSaves saves = usualSaves(files, kPm1Name, stage == 1 ? "pm1/stage1" : "pm1/stage2", peekPm1Checkpoint);
  saves.archiveName = fmt::format("M{}.stage{}", files.exponent, stage);
  return saves;
}

TestSaves pm1Saves(const TestFiles& files) {
  TestSaves saves = stageSaves(files, 2);
  for (const auto& file : stageSaves(files, 1).checkpoints) saves.checkpoints.push_back(file);
  saves.folders = [](const TestFiles& own) { return std::vector{own.named("pm1")}; };
  return saves;
}

}  // namespace culehmer
