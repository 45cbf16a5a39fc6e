#include "run/queue/work_queue.h"

#include <fmt/format.h>

#include <functional>
#include <system_error>
#include <utility>

#include "common/io/disk.h"
#include "common/text.h"
#include "work/added_work.h"

namespace culehmer {

using enum Idleness::Cause;
using State = Standing::State;

WorkQueue::WorkQueue(const WorkSettings& settings, ResultsIndex& results, LockWait wait)
    : settings_(settings),
      results_(results),
      wait_(std::move(wait)),
      warnOnce_(wait_.warn),
      refusals_(settings.workFile.string(), wait_.warn) {}

WorkQueue::Found WorkQueue::next(const std::set<std::uint64_t>& running) try {
  return look(running);
} catch (const std::system_error& error) {
  return Idleness{kUnwritable, error.what()};
} catch (const InputError& error) {
  if (!settings_.waitsForWork && !hasBeenRead_) throw;
  return Idleness{kUnreadable, error.what()};
}

void WorkQueue::passOver(const TextLine& line, const Standing& standing) {
  passedOver_[line.text] = standing;
  goesOn_ = standing.state != State::kAnswered;  // which the next look must meet again, to remove it
  if (goesOn_) refusals_.add(line.number, {standing.cause});
}

void WorkQueue::tryAgain() {
  std::erase_if(passedOver_, [](const auto& entry) { return entry.second.state == State::kUnreadable; });
  goesOn_ = false;
}

// A line is claimed under the lock that it is removed under, so one that is finished is never claimed.
WorkQueue::Found WorkQueue::look(const std::set<std::uint64_t>& running) {
  const std::filesystem::path& file = settings_.workFile;
  for (;;) {
    Hold lock = lockFile(file, wait_);
    const bool isAllIn = takeInAdditions();
    std::error_code unreachable;
    if (isAllIn && !settings_.waitsForWork && !exists(file, unreachable) && !unreachable)
      refuseMissingWorkFile(file);
    Found found = claimFirstFree(running);
    if (isAllIn || std::holds_alternative<ClaimedWork>(found)) return found;
    lock.reset();
    lock = lockFile(addFileOf(file), wait_);
  }
}

// False if the lines to add are locked.
bool WorkQueue::takeInAdditions() try {
  return takeInAddedWork(settings_.workFile, grammarOf(settings_.kinds));
} catch (const std::runtime_error& error) {
  warnOnce_(fmt::format("{}; the added work has to wait", error.what()));
  return true;
}

Survey WorkQueue::survey() const {
  return {{WorkFile(settings_.workFile, grammarOf(settings_.kinds))}, settings_.kinds, wait_.stopRequested};
}

WorkQueue::Found WorkQueue::claimFirstFree(const std::set<std::uint64_t>& running) {
  Idleness::Cause cause = kNoWork;
  std::optional<ClaimedWork> first;
  if (std::exchange(goesOn_, false) && survey_ &&
      readFile(settings_.workFile, kLargestTextFile) == survey_->firstFile().bytes())
    first = claimNext(running, cause);
  if (!first) {
    survey_ = survey();
    refusals_.clear();
    cause = kNoWork;
    first = claimNext(running, cause);
  }
  // A mistake far down is better named at the start than days later.
  if (!std::exchange(hasBeenRead_, true) && first) {
    for (Survey rest = survey_.value(); const auto surveyed = rest.next();) takeStock(*surveyed);
  }
  if (wait_.stopRequested()) throw Interrupted();
  const std::string mistake =
      first || cause != kNoWork || settings_.waitsForWork ? "" : refusals_.takeMistake();
  refusals_.warn();
  if (first) return *first;
  return mistake.empty() ? Idleness{cause, refusals_.linesLeft()} : Idleness{kMistake, mistake};
}

// Reads on. What cannot run here is no mistake while another worker runs it, so the claim comes first.
std::optional<ClaimedWork> WorkQueue::claimNext(const std::set<std::uint64_t>& running,
                                                Idleness::Cause& ifNone) {
  while (const std::optional<SurveyedLine> surveyed = survey_.value().next()) {
    const auto* const assignment = std::get_if<Assignment>(&surveyed->work);
    if (assignment == nullptr) {
      takeStock(*surveyed);
      continue;
    }
    const std::uint64_t exponent = assignment->exponent;
    const std::optional<Hold> claim =
        running.contains(exponent) ? std::nullopt : tryToClaim({}, exponent, std::ref(warnOnce_));
    if (!claim) {
      ifNone = std::max(ifNone, kAllTaken);
      continue;
    }
    if (!passedOver_.contains(surveyed->line.text)) results_.update();
    const Standing standing = takeStock(*surveyed);
    if (standing.state == State::kReady)
      return ClaimedWork{*assignment, *claim, results_.of(exponent), surveyed->line, *surveyed->file};
    if (standing.state == State::kAnswered) dropAnsweredLines();
    if (standing.cause.empty()) ifNone = kAwaitsResult;
  }
  return std::nullopt;
}

Standing WorkQueue::takeStock(const SurveyedLine& surveyed) {
  if (const auto* const refused = std::get_if<RefusedLine>(&surveyed.work)) {
    refusals_.add(surveyed.line.number, *refused);
    return {State::kRefused};
  }
  const auto known = passedOver_.find(surveyed.line.text);
  Standing standing = known != passedOver_.end()
                          ? known->second
                          : standingOf(std::get<Assignment>(surveyed.work), settings_.kinds, results_);
  if (standing.state >= State::kRefused) refusals_.add(surveyed.line.number, {standing.cause});
  return standing;
}

// All of them in one rewriting of the file, after which the search starts again.
void WorkQueue::dropAnsweredLines() {
  Survey all({survey_.value().firstFile()}, settings_.kinds);
  std::vector<TextLine> lines;
  std::vector<std::string> reasons;
  while (const auto surveyed = all.next()) {
    const Standing standing = takeStock(*surveyed);
    if (standing.state != State::kAnswered) continue;
    const auto& assignment = std::get<Assignment>(surveyed->work);
    lines.push_back(surveyed->line);
    reasons.push_back(
        passedOver_.contains(surveyed->line.text)
            ? standing.cause
            : fmt::format("the key {} already has its result for M{} here, so it is not run again",
                          assignment.id, assignment.exponent));
  }
  try {
    all.firstFile().remove(lines);
    for (const std::string& reason : reasons) warnOnce_(reason + ", and its line is removed");
  } catch (const std::system_error& error) {
    for (std::size_t i = 0; i < lines.size(); ++i)
      passedOver_[lines[i].text] = {State::kUnreadable, fmt::format("{}, but its line cannot be removed: {}",
                                                                    reasons[i], error.what())};
  }
  survey_ = survey();
  refusals_.clear();
}

}  // namespace culehmer
