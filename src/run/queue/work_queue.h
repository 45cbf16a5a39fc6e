// Claims the first line of the survey that is ready, and that no other worker has.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "run/queue/refusals.h"
#include "run/queue/survey.h"
#include "run/work_settings.h"
#include "work/locks.h"

namespace culehmer {

struct ClaimedWork {
  Assignment assignment;
  Hold claim;
  EarlierResults earlier;
  TextLine line{};
  std::optional<WorkFile> file{};  // as it was then
};

// Why no line can start.
struct Idleness {
  enum class Cause : std::uint8_t { kNoWork, kMistake, kAllTaken, kAwaitsResult, kUnreadable, kUnwritable };

  Cause cause = Cause::kNoWork;
  std::string words{};  // what is left, or what the trouble is
};

class WorkQueue {
 public:
  using Found = std::variant<ClaimedWork, Idleness>;

  WorkQueue(const WorkSettings& settings, ResultsIndex& results, LockWait wait);

  // `running` are this process's exponents, which stay taken even if someone deletes their claims. Throws
  // InputError if the file cannot be read at the first call, unless the program waits for work.
  Found next(const std::set<std::uint64_t>& running = {});

  // For a line that `next` has given, and that turned out to be refused or needless. An unreadable one is
  // passed over only until `tryAgain`.
  void passOver(const TextLine& line, const Standing& standing);
  void tryAgain();

 private:
  Found look(const std::set<std::uint64_t>& running);
  [[nodiscard]] bool takeInAdditions();
  [[nodiscard]] Survey survey() const;
  Found claimFirstFree(const std::set<std::uint64_t>& running);
  std::optional<ClaimedWork> claimNext(const std::set<std::uint64_t>& running, Idleness::Cause& ifNone);
  Standing takeStock(const SurveyedLine& surveyed);  // and notes it if it is refused
  void dropAnsweredLines();

  const WorkSettings& settings_;
  ResultsIndex& results_;
  LockWait wait_;
  WarnOnce warnOnce_;
  Refusals refusals_;
  std::map<std::string, Standing> passedOver_;  // by the line's text
  bool hasBeenRead_ = false;

  // After a line that could not run, the search goes on from there, so that many such lines take linear time.
  std::optional<Survey> survey_;
  bool goesOn_ = false;
};

}  // namespace culehmer
