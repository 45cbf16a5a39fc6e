#include "work/work_queue.h"

#include <fmt/core.h>

#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "common/errors.h"
#include "work/added_work.h"

namespace culehmer {
namespace {

struct Complaint {
  std::string place;
  RefusedLine refused;
};

}  // namespace

WorkQueue::WorkQueue(std::filesystem::path file, bool waitsForWork, LockWait wait, RequireReady requireReady)
    : file_(std::move(file)),
      waitsForWork_(waitsForWork),
      wait_(std::move(wait)),
      requireReady_(std::move(requireReady)) {}

// A line is claimed under the lock that it is removed under, so one that is finished is never claimed.
std::variant<ClaimedWork, Idleness> WorkQueue::next() {
  while (std::optional<Hold> lock = lockFile(file_, wait_)) {
    const bool isAllIn = takeInAdditions();
    const bool mayYetCome = (waitsForWork_ || !isAllIn) && !exists(file_);
    auto found = mayYetCome ? Idleness::kNoWork : claimFirstFree();
    if (isAllIn || std::holds_alternative<ClaimedWork>(found)) return found;
    lock.reset();
    if (!lockFile(addFileOf(file_), wait_)) break;
  }
  return Idleness::kStopped;
}

void WorkQueue::passOver(const Assignment& assignment, std::string cause) {
  unfit_.emplace_back(assignment, std::move(cause));
}

WorkLine WorkQueue::ifReady(const WorkLine& work) const {
  try {
    if (const auto* const assignment = std::get_if<Assignment>(&work)) requireReady_(*assignment);
    return work;
  } catch (const InputError& error) {
    return RefusedLine{error.what()};
  }
}

WorkLine WorkQueue::ifFit(const WorkLine& work, const Warn& inDoubt) const {
  const auto* const assignment = std::get_if<Assignment>(&work);
  for (const auto& [unfit, cause] : unfit_) {
    const bool isThis = assignment != nullptr && *assignment == unfit;
    if (isThis && tryToClaim({}, unfit.exponent, inDoubt)) return RefusedLine{cause};
  }
  return work;
}

// False if the lines to add are locked.
bool WorkQueue::takeInAdditions() {
  try {
    return takeInAddedWork(file_);
  } catch (const std::runtime_error& error) {
    warnOnce(error.what(), fmt::format("{}; the added work has to wait", error.what()));
    return true;
  }
}

std::variant<ClaimedWork, Idleness> WorkQueue::claimFirstFree() {
  std::optional<ClaimedWork> first;
  bool someIsTaken = false;
  std::vector<Complaint> complaints;
  const Warn inDoubt = [this](const std::string& line) { warnOnce(line, line); };
  WorkFile(file_).forEachLine([&](const TextLine& line, const WorkLine& parsed) {
    const WorkLine work = ifFit(ifReady(parsed), inDoubt);
    if (const auto* refused = std::get_if<RefusedLine>(&work)) {
      complaints.push_back({fmt::format("{} line {}", file_.string(), line.number), *refused});
    } else if (const auto* assignment = std::get_if<Assignment>(&work); assignment != nullptr && !first) {
      if (const auto claim = tryToClaim({}, assignment->exponent, inDoubt)) first = {*assignment, *claim};
      someIsTaken = true;
    }
    // A mistake far down is better named at the start than days later.
    return !first || !readToTheEnd_;
  });
  readToTheEnd_ = true;

  std::string mistake;
  for (const auto& [place, refused] : complaints) {
    const std::string words = fmt::format("{}: {}", place, refused.cause);
    if (!someIsTaken && !waitsForWork_ && mistake.empty() && refused.isMistake) {
      mistake = words;
    } else {
      warnOnce(refused.cause, words + "; it is passed over");
    }
  }
  if (!mistake.empty()) throw InputError(mistake);
  if (first) return *first;
  return someIsTaken ? Idleness::kAllTaken : Idleness::kNoWork;
}

// Lines move up as others finish, so a complaint is known by its cause.
void WorkQueue::warnOnce(const std::string& cause, const std::string& line) {
  constexpr std::size_t kMostWarnings = 20;
  if (causesNamed_.size() == kMostWarnings || !causesNamed_.insert(cause).second) return;
  wait_.warn(line);
  if (causesNamed_.size() == kMostWarnings) wait_.warn("any more such lines are passed over without a word");
}

}  // namespace culehmer
