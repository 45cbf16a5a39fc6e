#include "run/work_loop.h"

#include <fmt/core.h>

#include <optional>
#include <utility>
#include <variant>

#include "common/errors.h"
#include "common/io/disk.h"
#include "saves/cert_start.h"
#include "work/work_queue.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenLooksForWork{1};

// For trouble that may pass, as when another program has the work file open, before the run is given up.
constexpr int kMostLooksAtTrouble = 3;

void requireStartValue(const Assignment& assignment) {
  if (assignment.type == WorkType::kCert) readCertStart({}, assignment.exponent);
}

class QueueRun {
 public:
  QueueRun(const WorkSettings& settings, Worker& worker, WorkerLink& user)
      : settings_(settings),
        worker_(worker),
        user_(user),
        queue_(settings.workFile, settings.waitsForWork, user.lockWait(), requireStartValue) {}

  void run() {
    while (worker_.recorder().finishLeftovers()) {
      const auto next = queue_.next();
      const auto* const claimed = std::get_if<ClaimedWork>(&next);
      if (!(claimed != nullptr ? take(*claimed) : idle(std::get<Idleness>(next)))) return;
    }
  }

 private:
  // Each of these two returns whether to go on.
  bool take(const ClaimedWork& work) {
    try {
      if (!worker_.takeLine(work.assignment)) return false;
      lastSaid_.clear();
      looksAtTrouble_ = 0;
      tryAgain();
    } catch (const UnfitWork& error) {
      queue_.passOver(work.line, {error.what()});
    } catch (const UnreadableFile& error) {
      queue_.putOff(work.line, {error.what()});
    } catch (const ResultStuck& error) {
      whyBlocked_ = error.what();
      queue_.putOff(work.line, {.cause = fmt::format("a result for M{} is still to be recorded",
                                                     work.assignment.exponent),
                                .isMistake = false});
    }
    return true;
  }

  bool idle(Idleness idleness) {
    if (idleness != Idleness::kStopped) {
      const std::optional<std::string> whyStuck = whyBlocked_ ? whyBlocked_ : worker_.recorder().whyStuck();
      if (settings_.waitsForWork) {
        sayOnce(idleness);
      } else if (idleness != Idleness::kUnreadable && !whyStuck) {
        sayOnce(idleness);
        return false;
      } else if (++looksAtTrouble_ > kMostLooksAtTrouble) {
        if (whyStuck) throw std::runtime_error(*whyStuck);
        throw InputError(queue_.trouble());
      }
      tryAgain();
      if (user_.sleep(kBetweenLooksForWork)) return true;
    }
    user_.say("Stopped.");
    return false;
  }

  void tryAgain() {
    whyBlocked_.reset();
    queue_.tryAgain();
    worker_.recorder().tryAgain();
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
  Worker& worker_;
  WorkerLink& user_;
  WorkQueue queue_;
  std::optional<std::string> whyBlocked_;  // a line waits behind a stuck result, perhaps another queue's
  std::string lastSaid_;
  int looksAtTrouble_ = 0;
};

}  // namespace

void testExponent(const Assignment& wanted, Worker& worker, WorkerLink& user) {
  const std::optional<Hold> claim = tryToClaim({}, wanted.exponent, user.warner());
  if (!claim) {
    user.say(fmt::format("M{} is taken by another worker in this folder.", wanted.exponent));
  } else if (worker.recorder().finishLeftovers()) {
    static_cast<void>(worker.takeExponent(wanted));
  }
}

void workThroughQueue(const WorkSettings& settings, Worker& worker, WorkerLink& user) {
  QueueRun(settings, worker, user).run();
}

}  // namespace culehmer
