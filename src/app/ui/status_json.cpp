#include <fmt/chrono.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "app/ui/status_report.h"
#include "common/io/text_file.h"

namespace culehmer {
namespace {

std::string textOf(const std::filesystem::path& file) { return inUtf8(file.generic_string()); }

std::string utcTime(std::time_t when) { return fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(when)); }

double toThreeDecimals(double number) { return std::round(number * 1000) / 1000; }

// With the names that a result has for these.
void addAssignment(Json& json, const Assignment& assignment) {
  json["exponent"] = assignment.exponent;
  json["worktype"] = assignment.worktype;
  if (!assignment.factors.empty()) json["known-factors"] = assignment.factors;
  if (!assignment.id.empty()) json["aid"] = assignment.id;
}

void addWorker(Json& json, const RunningNote& note) {
  if (note.lastProgress == 0) return;
  json["last-progress"] = utcTime(note.lastProgress);
  json["host"] = note.host;
  if (note.card.empty()) return;
  json["card"] = note.card;
  json["pci-address"] = note.pciAddress;
  if (note.readings.celsius) json["celsius"] = *note.readings.celsius;
  if (note.readings.megahertz) json["megahertz"] = *note.readings.megahertz;
  if (note.readings.watts) json["watts"] = *note.readings.watts;
}

Json jsonOf(const TestStatus& test, std::time_t now) {
  Json json;
  if (!test.file.empty()) json = {{"file", textOf(test.file)}, {"line", test.line}};
  json["state"] = nameOf(test.state);
  if (test.assignment.exponent != 0) addAssignment(json, test.assignment);
  if (test.state == TestStatus::State::kRefused) {
    json["cause"] = inUtf8(test.cause);
    return json;
  }
  if (test.stage != 0) json["stage"] = test.stage;
  json["iteration"] = test.iteration;
  json["iterations"] = test.iterations;
  if (const auto percent = test.percentDone()) json["percent"] = toThreeDecimals(*percent);
  json["faults"] = test.faults;
  if (test.perIteration) json["us-per-iteration"] = toThreeDecimals(test.perIteration->count() * 1e6);
  if (test.untilFinish) {
    const std::time_t seconds = std::llround(test.untilFinish->count());
    json["seconds-left"] = seconds;
    json["finish"] = utcTime(now + seconds);
  }
  if (test.running) addWorker(json, *test.running);
  return json;
}

Json jsonOf(const RecordedResult& result, const FolderStatus& status) {
  Json json = {{"file", textOf(result.file)}, {"recorded", isRecorded(result)}};
  addAssignment(json, result.assignment);
  json["prime"] = result.isPrime;
  json["autoprimenet"] = status.goesByAutoPrimeNet(result);
  json["text"] = inUtf8(result.line);
  return json;
}

Json jsonOf(const std::filesystem::path& file) { return textOf(file); }

Json jsonOf(const UnsentProof& proof) { return {{"file", textOf(proof.file)}, {"bytes", proof.bytes}}; }

Json jsonOf(const SaveGroup& group) {
  Json json;
  addAssignment(json, {.exponent = group.exponent, .worktype = std::string(group.kind)});
  json["kind"] = nameOf(group.state);
  for (const std::filesystem::path& name : group.names) json["files"].push_back(textOf(name));
  json["bytes"] = group.bytes;
  return json;
}

template <class Item, class... More>
Json arrayOf(const std::vector<Item>& items, const More&... more) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(jsonOf(item, more...));
  return array;
}

}  // namespace

std::string statusJson(const FolderStatus& status, std::time_t now) {
  const Json json = {{"format", "cuLehmer status 1"},
                     {"timestamp", utcTime(now)},
                     {"paused", status.isPaused},
                     {"given-up", arrayOf(status.givenUp)},
                     {"work-files", arrayOf(status.workFiles)},
                     {"queue", arrayOf(status.tests, now)},
                     {"results", arrayOf(status.results, status)},
                     {"proofs", arrayOf(status.proofs)},
                     {"unowned-saves", arrayOf(status.unownedSaves)},
                     {"warnings", status.warnings}};
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace culehmer
