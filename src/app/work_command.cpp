#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "app/commands.h"
#include "app/worker.h"
#include "common/errors.h"
#include "files/work_file.h"

namespace culehmer {
namespace {

// The work file's next assignment, with a word about the lines that are passed over.
class WorkQueue {
 public:
  WorkQueue(const std::filesystem::path& file, Console& console)
      : file_(file), name_(file.string()), console_(console) {}

  // Throws InputError if all that is left includes a mistake.
  std::optional<Assignment> next() {
    std::optional<Assignment> first;
    std::vector<Complaint> complaints;
    file_.forEachLine([&](const TextLine& line, const WorkLine& work) {
      if (const auto* const refused = std::get_if<RefusedLine>(&work)) {
        complaints.push_back({line.number, *refused});
      } else if (const auto* const assignment = std::get_if<Assignment>(&work);
                 assignment != nullptr && !first) {
        first = *assignment;
      }
      // A mistake far down is better named at the start than days later.
      return !first || !readOnce_;
    });
    readOnce_ = true;

    const auto mistake = first ? complaints.end() : std::ranges::find_if(complaints, &Complaint::isMistake);
    for (auto complaint = complaints.begin(); complaint != complaints.end(); ++complaint) {
      if (complaint != mistake) warnOnce(*complaint);
    }
    if (mistake != complaints.end()) throw InputError(describe(*mistake));
    return first;
  }

 private:
  struct Complaint {
    std::size_t lineNumber;
    RefusedLine refused;

    [[nodiscard]] bool isMistake() const { return refused.isMistake; }
  };

  [[nodiscard]] std::string describe(const Complaint& complaint) const {
    return fmt::format("{} line {}: {}", name_, complaint.lineNumber, complaint.refused.cause);
  }

  void warnOnce(const Complaint& complaint) {
    constexpr std::size_t kMostWarnings = 20;
    if (named_.size() == kMostWarnings || !named_.insert(complaint.refused.cause).second) return;
    console_.warn(describe(complaint) + "; it is passed over");
    if (named_.size() == kMostWarnings) console_.warn("any more such lines are passed over without a word");
  }

  WorkFile file_;
  std::string name_;
  Console& console_;
  bool readOnce_ = false;
  std::set<std::string> named_;
};

// Better to hear of this before a test than after it.
void checkResultsFile(const std::filesystem::path& file) {
  if (is_directory(file)) throw InputError(fmt::format("the results file {} is a folder", file.string()));
  if (file.has_parent_path() && !is_directory(file.parent_path())) {
    throw InputError(fmt::format("there is no folder for the results file {}", file.string()));
  }
}

}  // namespace

int work(const Settings& settings, EngineSource& engines, Console& console) {
  console.nameLog(settings.logFile);
  checkResultsFile(settings.resultsFile);
  Worker worker(settings, engines, console);
  const std::set<std::uint64_t> justFinished = worker.finishLeftovers();
  if (settings.exponent) {
    if (!justFinished.contains(*settings.exponent)) worker.test({.exponent = *settings.exponent});
    return kExitDone;
  }
  WorkQueue queue(settings.workFile, console);
  while (const std::optional<Assignment> assignment = queue.next()) {
    if (!worker.test(*assignment)) return kExitDone;
  }
  console.say(fmt::format("There is no more work in {}.", settings.workFile.string()));
  return kExitDone;
}

}  // namespace culehmer
