#include "work/work_queue.h"

#include <fmt/format.h>

#include <stdexcept>
#include <system_error>
#include <utility>

#include "common/errors.h"
#include "common/text.h"
#include "work/added_work.h"

namespace culehmer {

WorkQueue::WorkQueue(std::filesystem::path file, bool waitsForWork, LockWait wait, RequireReady requireReady)
    : file_(std::move(file)),
      waitsForWork_(waitsForWork),
      wait_(std::move(wait)),
      requireReady_(std::move(requireReady)),
      refusals_(file_.string(), wait_.warn) {}

std::variant<ClaimedWork, Idleness> WorkQueue::next() {
  try {
    return look();
  } catch (const std::system_error& noLock) {
    if (!waitsForWork_) throw;
    trouble_ = noLock.what();
    return Idleness::kUnreadable;
  }
}

// A line is claimed under the lock that it is removed under, so one that is finished is never claimed.
WorkQueue::Found WorkQueue::look() {
  while (std::optional<Hold> lock = lockFile(file_, wait_)) {
    if (std::exchange(goesOn_, false) && reading_) {
      std::optional<ClaimedWork> further = claimNext(givenAsCertification_);
      if (further && reading_.value().isStillThere(further->line)) {
        refusals_.warn();
        return *further;
      }
    }
    refusals_.clear();
    linesTaken_ = 0;
    const bool isAllIn = takeInAdditions();
    std::error_code unreachable;
    const bool mayYetCome = (waitsForWork_ || !isAllIn) && !exists(file_, unreachable) && !unreachable;
    Found found = Idleness::kNoWork;
    if (!mayYetCome) found = tryToRead() ? claimFirstFree() : Idleness::kUnreadable;
    if (isAllIn || std::holds_alternative<ClaimedWork>(found)) return found;
    lock.reset();
    if (!lockFile(addFileOf(file_), wait_)) break;
  }
  return Idleness::kStopped;
}

void WorkQueue::passOver(const TextLine& line, RefusedLine why) {
  refusals_.add(line.number, why);
  passedOver_.insert_or_assign(line.text, std::move(why));
  goesOn_ = true;
}

void WorkQueue::putOff(const TextLine& line, RefusedLine why) {
  refusals_.add(line.number, why);
  putOff_.insert_or_assign(line.text, std::move(why));
  goesOn_ = true;
}

// False if the lines to add are locked.
bool WorkQueue::takeInAdditions() {
  try {
    return takeInAddedWork(file_);
  } catch (const std::runtime_error& error) {
    refusals_.warnOnce(fmt::format("{}; the added work has to wait", error.what()));
    return true;
  }
}

bool WorkQueue::tryToRead() {
  try {
    reading_.emplace(file_);
    hasBeenRead_ = true;
    return true;
  } catch (const InputError& error) {
    if (!waitsForWork_ && !hasBeenRead_) throw;
    trouble_ = error.what();
    return false;
  }
}

WorkQueue::Found WorkQueue::claimFirstFree() {
  const LineReader start = reading_.value().place();
  std::optional<ClaimedWork> first = claimNext(true);
  if (!first) {
    reading_.value().goTo(start);
    first = claimNext(false);
    // A mistake far down is better named at the start than days later.
    if (!std::exchange(readToTheEnd_, true)) noteLaterRefusals();
  }
  if (wait_.stopRequested()) return Idleness::kStopped;
  if (first || linesTaken_ != 0 || waitsForWork_) {
    refusals_.warn();
  } else {
    refusals_.warnOrThrow();
  }
  if (first) return *first;
  return linesTaken_ != 0 ? Idleness::kAllTaken : Idleness::kNoWork;
}

// Reads on. The search for certifications counts nothing, since the one for all lines comes after it.
std::optional<ClaimedWork> WorkQueue::claimNext(bool onlyCertifications) {
  while (auto line = reading_.value().next()) {
    if (wait_.stopRequested()) break;
    if (onlyCertifications && lowerCase(line->text).find("cert") == std::string::npos) continue;
    const WorkLine parsed = parseWorkLine(*line);
    const auto* const assignment = std::get_if<Assignment>(&parsed);
    if (onlyCertifications && (assignment == nullptr || assignment->type != WorkType::kCert)) continue;
    // What cannot run here is no mistake while another worker runs it.
    const std::optional<Hold> hold = assignment != nullptr ? claim(*assignment) : std::nullopt;
    if (assignment != nullptr && !hold) {
      linesTaken_ += onlyCertifications ? 0 : 1;
    } else if (const auto refused = refusalOf(*line, parsed)) {
      if (!onlyCertifications) refusals_.add(line->number, *refused);
    } else if (hold) {
      givenAsCertification_ = onlyCertifications;
      return ClaimedWork{*assignment, *hold, std::move(*line), reading_.value().bytes()};
    }
  }
  return std::nullopt;
}

// Leaves the reading where it was.
void WorkQueue::noteLaterRefusals() {
  WorkFileReading& reading = reading_.value();
  const LineReader place = reading.place();
  while (const auto line = reading.next()) {
    if (wait_.stopRequested()) break;
    if (const auto refused = refusalOf(*line, parseWorkLine(*line))) refusals_.add(line->number, *refused);
  }
  reading.goTo(place);
}

std::optional<RefusedLine> WorkQueue::refusalOf(const TextLine& line, const WorkLine& parsed) const {
  if (const auto* const refused = std::get_if<RefusedLine>(&parsed)) return *refused;
  for (const auto* const known : {&passedOver_, &putOff_}) {
    if (const auto found = known->find(line.text); found != known->end()) return found->second;
  }
  try {
    if (const auto* const assignment = std::get_if<Assignment>(&parsed)) requireReady_(*assignment);
    return std::nullopt;
  } catch (const InputError& error) {
    return RefusedLine{error.what()};
  }
}

std::optional<Hold> WorkQueue::claim(const Assignment& assignment) {
  return tryToClaim({}, assignment.exponent, [this](const std::string& line) { refusals_.warnOnce(line); });
}

}  // namespace culehmer
