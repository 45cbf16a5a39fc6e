#include "run/status/running_note.h"

#include <fstream>
#include <sstream>

#include "common/io/disk.h"
#include "common/io/sealed_record.h"
#include "saves/save_listing.h"
#include "work/locks.h"

namespace culehmer {
namespace {

constexpr std::string_view kRunningFormat = "cuLehmer-running-2";
constexpr std::string_view kOldRunningFormat = "cuLehmer-running-1";

// A note is written over the one before, so that a reader never finds it empty. All have this size.
constexpr std::size_t kRunningNoteSize = 1000;

// A reader may meet a note that is half written.
constexpr int kMostReadsOfNote = 3;

void forEachMemberOfNote(auto& note, const auto& visit) {
  visit("worktype", note.worktype);
  visit("prelude", note.prelude);
  visit("iteration", note.iteration);
  visit("iterations", note.iterations);
  visit("iterations-after", note.iterationsAfter);
  visit("stage", note.stage);
  visit("round-off", note.roundOff);
  visit("faults", note.faults);
  visit("last-progress", note.lastProgress);
  visit("host", note.host);
  visit("card", note.card);
  visit("pci-address", note.pciAddress);
}

void forEachReading(auto& readings, const auto& visit) {
  visit("celsius", readings.celsius);
  visit("megahertz", readings.megahertz);
  visit("watts", readings.watts);
}

std::string encodeRunningNote(const RunningNote& note) {
  Json head = {{"seconds-per-iteration", note.perIteration.count()}};
  forEachMemberOfNote(note, [&](const char* name, const auto& value) { head[name] = value; });
  forEachReading(note.readings, [&](const char* name, const auto& reading) {
    if (reading) head[name] = *reading;
  });
  const std::size_t size = std::min(sealRecord(kRunningFormat, head).size(), kRunningNoteSize);
  return sealRecord(kRunningFormat, head, std::string(kRunningNoteSize - size, ' '));
}

RunningNote decodeOldRunningNote(const std::string& bytes) {
  std::istringstream text(bytes.substr(kOldRunningFormat.size()));
  RunningNote note;
  double seconds = 0;
  text >> note.worktype >> note.iteration >> seconds >> note.faults;
  note.perIteration = Seconds(seconds);
  return note;
}

// Throws InputError.
RunningNote decodeRunningNote(const std::string& bytes) {
  if (bytes.starts_with(kOldRunningFormat)) return decodeOldRunningNote(bytes);
  const Record record = openRecord(bytes, kRunningFormat);
  RunningNote note{.perIteration = Seconds(record.get<double>("seconds-per-iteration"))};
  forEachMemberOfNote(note,
                      [&]<class Value>(const char* name, Value& value) { value = record.get<Value>(name); });
  forEachReading(note.readings, [&]<class Value>(const char* name, std::optional<Value>& reading) {
    if (record.head.contains(name)) reading = record.get<Value>(name);
  });
  return note;
}

std::optional<RunningNote> tryToReadRunningNote(const TestFiles& files) try {
  return decodeRunningNote(readFile(files.runningNote(), kRunningNoteSize).value_or(""));
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

void writeRunningNote(const TestFiles& files, const RunningNote& note) {
  std::ofstream(files.runningNote(), std::ios::app).close();
  std::fstream(files.runningNote(), std::ios::in | std::ios::out | std::ios::binary)
      << encodeRunningNote(note);
}

std::optional<RunningNote> noteOfRunningTest(const TestFiles& files) {
  if (std::error_code ignored; !is_regular_file(files.runningNote(), ignored)) return std::nullopt;
  std::optional<RunningNote> note;
  for (int i = 0; i < kMostReadsOfNote && !note; ++i) note = tryToReadRunningNote(files);
  return isClaimed(files.folder, files.exponent) ? note : std::nullopt;
}

RunningTests runningTests() {
  RunningTests tests;
  for (const std::uint64_t exponent : exponentsWith({}, &TestFiles::runningNote)) {
    if (const auto note = noteOfRunningTest({{}, exponent})) tests.emplace(exponent, *note);
  }
  return tests;
}

}  // namespace culehmer
