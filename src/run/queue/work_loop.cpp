#include "run/queue/work_loop.h"

#include <fmt/format.h>

#include <optional>
#include <utility>
#include <variant>

#include "common/errors.h"
#include "kinds/cert/certification.h"
#include "work/folder_files.h"
#include "work/work_queue.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenLooksForWork{1};

// While tests run there is less hurry.
constexpr Seconds kBetweenLooksForMore{5};

// For trouble that may pass, as when another program has the work file open, before the run is given up. A
// lock is waited for without end.
constexpr int kMostLooksAtTrouble = 3;

void requireStartValue(const Assignment& assignment) {
  if (assignment.type == WorkType::kCert) readCertStart({}, assignment.exponent);
}

class QueueRun {
 public:
  QueueRun(const WorkSettings& settings, WorkerPool& workers, WorkerLink& user)
      : settings_(settings),
        workers_(workers),
        user_(user),
        queue_(settings.workFile, settings.waitsForWork, user.lockWait(), requireStartValue) {}

  void run() {
    while (workers_.mayTakeMore() ? look() : awaitEnding()) {
    }
    workers_.awaitAll();
  }

 private:
  // Each of these, down to `idle`, returns whether to go on.
  bool look() {
    if (!workers_.freeWorker().recorder().finishLeftovers()) return false;
    if (!workers_.isIdle()) return lookForMore();
    const auto next = queue_.next();
    const auto* const claimed = std::get_if<ClaimedWork>(&next);
    return claimed != nullptr ? workers_.tryToStart(*claimed) : idle(std::get<Idleness>(next));
  }

  // No line overtakes one that has to wait for room.
  bool lookForMore() {
    std::optional<ClaimedWork> work = nextWhileBusy();
    if (!work) {
      const std::optional<LineEnding> ending = workers_.awaitEnding(kBetweenLooksForMore);
      return !ending || settle(*ending);
    }
    if (workers_.tryToStart(*work)) return true;
    work.reset();
    return awaitEnding();
  }

  bool awaitEnding() {
    while (true) {
      if (const auto ending = workers_.awaitEnding(std::chrono::hours(1))) return settle(*ending);
    }
  }

  bool settle(const LineEnding& ending) {
    const auto& [work, kind, cause] = ending;
    switch (kind) {
      case LineEnding::Kind::kStopped: return false;
      case LineEnding::Kind::kDone:
        lastSaid_.clear();
        looksAtTrouble_ = 0;
        tryAgain();
        break;
      case LineEnding::Kind::kUnfit: queue_.passOver(work.line, {cause}); break;
      case LineEnding::Kind::kUnreadable: queue_.putOff(work.line, {cause}); break;
      case LineEnding::Kind::kResultStuck:
        whyBlocked_ = cause;
        queue_.putOff(work.line, {.cause = fmt::format("a result for M{} is still to be recorded",
                                                       work.assignment.exponent),
                                  .isMistake = false});
        break;
    }
    return true;
  }

  bool idle(Idleness idleness) {
    if (idleness != Idleness::kStopped) {
      const std::optional<std::string> whyStuck =
          whyBlocked_ ? whyBlocked_ : workers_.freeWorker().recorder().whyStuck();
      if (settings_.waitsForWork) {
        sayOnce(idleness);
      } else if (idleness != Idleness::kUnreadable && !whyStuck) {
        sayOnce(idleness);
        return false;
      } else if (!(whyStuck && looksLocked(settings_.resultsFile)) &&
                 ++looksAtTrouble_ > kMostLooksAtTrouble) {
        if (whyStuck) throw std::runtime_error(*whyStuck);
        throw InputError(queue_.trouble());
      }
      tryAgain();
      if (user_.sleep(kBetweenLooksForWork)) return true;
    }
    user_.say("Stopped.");
    return false;
  }

  // Trouble with the work file must not stop tests that are running. It is met again when they have ended.
  std::optional<ClaimedWork> nextWhileBusy() {
    try {
      auto next = queue_.next();
      auto* const claimed = std::get_if<ClaimedWork>(&next);
      return claimed != nullptr ? std::optional(std::move(*claimed)) : std::nullopt;
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
  }

  void tryAgain() {
    whyBlocked_.reset();
    queue_.tryAgain();
    workers_.freeWorker().recorder().tryAgain();
  }

  void sayOnce(Idleness idleness) {
    const std::string line = describe(idleness);
    if (std::exchange(lastSaid_, line) == line) return;
    (idleness == Idleness::kUnreadable ? user_.warner() : user_.sayer())(line);
  }

  [[nodiscard]] std::string describe(Idleness idleness) const {
    if (idleness == Idleness::kUnreadable) return queue_.trouble() + "; trying again every second";
    const std::string file = settings_.workFile.string();
    const std::string_view waiting = settings_.waitsForWork ? " Waiting for more." : "";
    if (idleness == Idleness::kAllTaken) {
      return fmt::format("All the work in {} is taken by other workers.{}", file, waiting);
    }
    const std::size_t left = queue_.linesLeft();
    return fmt::format("There is no more work in {}{}.{}{}", file,
                       left == 0 ? "" : " that can run here; " + linesLeft(left),
                       workerAdvice(settings_.workFile), waiting);
  }

  const WorkSettings& settings_;
  WorkerPool& workers_;
  WorkerLink& user_;
  WorkQueue queue_;
  std::optional<std::string> whyBlocked_;  // a line waits behind a stuck result, perhaps another queue's
  std::string lastSaid_;
  int looksAtTrouble_ = 0;
};

}  // namespace

void testExponent(const Assignment& wanted, Worker& worker, CardRoom& room, WorkerLink& user) {
  const std::optional<Hold> claim = tryToClaim({}, wanted.exponent, user.warner());
  if (!claim) {
    user.say(fmt::format("M{} is taken by another worker in this folder.", wanted.exponent));
  } else if (worker.recorder().finishLeftovers()) {
    room.prepare({}, wanted);
    static_cast<void>(worker.takeExponent(wanted));
  }
}

void workThroughQueue(const WorkSettings& settings, WorkerPool& workers, WorkerLink& user) {
  QueueRun(settings, workers, user).run();
}

}  // namespace culehmer
