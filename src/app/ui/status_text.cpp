#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "app/ui/display_lines.h"
#include "app/ui/status_report.h"
#include "platform/local_time.h"

namespace culehmer {
namespace {

using Lines = std::vector<std::string>;
using Row = std::vector<std::string>;
using enum TestStatus::State;

// A volunteer who hands results in by hand may have years of them in the file.
constexpr std::size_t kMostResults = 20;

// A row's last cell may run on into the columns that the row lacks.
void addTable(Lines& lines, std::string_view title, const std::vector<Row>& rows) {
  if (!lines.empty()) lines.emplace_back();
  lines.emplace_back(title);
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const Row& row : rows) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("  {:{}}", row[i], widths[i]);
    line.erase(line.find_last_not_of(' ') + 1);
  }
}

std::string sizeText(std::uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} B", bytes);
  double size = static_cast<double>(bytes) / 1000;
  std::string_view prefixes = "kMGT";
  for (; size >= 1000 && prefixes.size() > 1; prefixes.remove_prefix(1)) size /= 1000;
  return fmt::format("{:.1f} {}B", size, prefixes.front());
}

std::string testName(const Assignment& test) {
  if (test.exponent == 0) return "-";
  return fmt::format("M{} {}{}", test.exponent, test.worktype, test.factors.empty() ? "" : " cofactor");
}

std::string finishText(const TestStatus& test, std::time_t now) {
  if (!test.untilFinish) return "-";
  return fmt::format("{:%Y-%m-%d %H:%M}", platform::localTime(now + std::llround(test.untilFinish->count())));
}

Row rowOf(const TestStatus& test, std::time_t now) {
  Row row = {test.file.empty() ? "(no line)" : fmt::format("{}:{}", test.file.string(), test.line),
             testName(test.assignment), std::string(nameOf(test.state))};
  if (test.state == kRefused) {
    row.push_back(test.cause);
    return row;
  }
  const std::optional<double> percent = test.percentDone();
  const std::string stage = test.stage == 0 ? "" : fmt::format(" of stage {}", test.stage);
  row.insert(row.end(), {percent ? fmt::format("{:.2f}%{}", *percent, stage) : "-",
                         test.perIteration ? fmt::format("{:.4f}", 1000 * test.perIteration->count()) : "-",
                         std::to_string(test.faults), finishText(test, now)});
  return row;
}

void addQueue(Lines& lines, const FolderStatus& status, const WorkSettings& settings, std::time_t now) {
  const std::vector<TestStatus>& tests = status.tests;
  if (status.workFiles.empty())
    addTable(lines, fmt::format("There is no work file {}.", settings.workFile.string()), {});
  if (tests.empty()) {
    if (!status.workFiles.empty())
      addTable(lines, status.warnings.empty() ? "The queue is empty." : "No line of the queue can be shown.",
               {});
    return;
  }
  std::vector<Row> rows = {{"Line", "Test", "State", "Done", "ms/iter", "Faults", "Finish"}};
  for (const TestStatus& test : tests) rows.push_back(rowOf(test, now));
  const bool anyRuns = std::ranges::count(tests, kRunning, &TestStatus::state) != 0;
  addTable(lines,
           anyRuns ? "The queue:" : "The queue (nothing is running, so any dates assume a start now):", rows);
}

void addWorkers(Lines& lines, const std::vector<TestStatus>& tests, std::time_t now) {
  std::vector<Row> rows = {{"Test", "Last progress", "Host", "Card", "Readings"}};
  for (const TestStatus& test : tests) {
    if (!test.running || test.running->lastProgress == 0) continue;
    const RunningNote& note = *test.running;
    const Lines readings = readingsText(note.readings);
    rows.push_back({testName(test.assignment),
                    clockTime(std::chrono::seconds(now - note.lastProgress)) + " ago", note.host,
                    cardText(note), readings.empty() ? "-" : fmt::format("{}", fmt::join(readings, ", "))});
  }
  if (rows.size() > 1) addTable(lines, "Where they run:", rows);
}

void addMarks(Lines& lines, const FolderStatus& status) {
  if (status.isPaused) addTable(lines, "Work here is paused, until culehmer --resume.", {});
  std::vector<Row> rows(status.givenUp.size());
  std::ranges::transform(status.givenUp, rows.begin(), [](const auto& mark) { return Row{mark.string()}; });
  if (!rows.empty()) addTable(lines, "Cards that were given up:", rows);
}

bool provesPrime(const RecordedResult& result, const Kinds& kinds) {
  return std::ranges::any_of(kinds, [&](const Kind* kind) {
    return kind->traits().worktype == result.assignment.worktype && kind->traits().finds == Finds::kPrimes;
  });
}

void addResults(Lines& lines, std::string_view title, const std::vector<RecordedResult>& results,
                const Kinds& kinds) {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const RecordedResult& result = results[i];
    if (results.size() - i > kMostResults && !result.isPrime) continue;
    std::string place = result.file.string() + (isRecorded(result) ? "" : " (not yet in the results file)");
    rows.push_back({testName(result.assignment), std::move(place)});
    if (result.isPrime)
      rows.back().emplace_back(provesPrime(result, kinds) ? "*** PRIME ***" : "*** PROBABLE PRIME ***");
  }
  if (rows.size() < results.size())
    rows.push_back({fmt::format("and {} earlier", results.size() - rows.size())});
  if (!rows.empty()) addTable(lines, title, rows);
}

void addAllResults(Lines& lines, const FolderStatus& status, const Kinds& kinds) {
  if (status.results.empty()) addTable(lines, "No results are waiting to be handed in.", {});
  std::vector<RecordedResult> automatic;
  std::vector<RecordedResult> byHand;
  for (const RecordedResult& result : status.results)
    (status.goesByAutoPrimeNet(result) ? automatic : byHand).push_back(result);
  addResults(lines, "Results that AutoPrimeNet has still to send:", automatic, kinds);
  addResults(lines, "Results to hand in (once you have, copy their lines to results_sent.txt):", byHand,
             kinds);
}

void addProofs(Lines& lines, const std::vector<UnsentProof>& proofs) {
  std::vector<Row> rows(proofs.size());
  std::ranges::transform(proofs, rows.begin(), [](const UnsentProof& proof) {
    return Row{proof.file.string(), sizeText(proof.bytes)};
  });
  if (!rows.empty()) addTable(lines, "Proofs to upload, each after its result:", rows);
}

void addSaves(Lines& lines, const std::vector<SaveGroup>& groups) {
  std::vector<Row> rows;
  for (const SaveGroup& group : groups) {
    Lines names;
    for (const std::filesystem::path& name : group.names) names.push_back(name.string());
    rows.push_back({testName({.exponent = group.exponent, .worktype = std::string(group.kind)}),
                    std::string(nameOf(group.state)), sizeText(group.bytes),
                    fmt::format("{}", fmt::join(names, " "))});
  }
  if (!rows.empty()) addTable(lines, "Saves that no line owns:", rows);
}

}  // namespace

std::vector<std::string> statusLines(const FolderStatus& status, const WorkSettings& settings,
                                     std::time_t now) {
  Lines lines;
  addMarks(lines, status);
  addQueue(lines, status, settings, now);
  addWorkers(lines, status.tests, now);
  addAllResults(lines, status, settings.kinds);
  addProofs(lines, status.proofs);
  addSaves(lines, status.unownedSaves);
  return lines;
}

}  // namespace culehmer
