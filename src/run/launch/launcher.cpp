#include "run/launch/launcher.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "run/exit_status.h"

namespace culehmer {
namespace {

using TimePoint = std::chrono::steady_clock::time_point;

constexpr std::chrono::milliseconds kBetweenLooks{50};

// Starts one card's workers, one after another.
class Supervisor {
 public:
  Supervisor(const WorkerToLaunch& worker, const LauncherHost& host)
      : worker_(&worker), host_(&host), nextStart_(host.now()), lastStart_(host.now()) {
    if (worker.hasLostCard) noteLoss();
  }

  [[nodiscard]] int status() const { return status_; }
  [[nodiscard]] bool isBusy() const { return process_ || (nextStart_ && status_ == kExitDone); }

  // A worker that has run out of work, or is just doing so, gets another start.
  void lookAgain() {
    if (!nextStart_) nextStart_ = host_->now();
  }

  // Returns whether its worker has just dropped a test.
  bool lookAfter() {
    if (host_->stopRequested()) nextStart_.reset();
    if (!process_ && isBusy() && nextStart_ <= host_->now()) {
      nextStart_.reset();
      lastStart_ = host_->now();
      process_ = worker_->start(losses_);
    }
    if (!process_) return false;
    if (host_->stopRequested()) process_->relayStop();
    const std::optional<int> status = process_->exitStatus();
    if (!status) return false;
    process_.reset();
    noteEnd(*status);
    return *status != kExitDone;
  }

 private:
  void noteEnd(int status) {
    if (status == kExitCardLost) {
      noteLoss();
    } else if (status == kExitDone || status == kExitBadInput) {
      status_ = status;
    } else {
      status_ = kExitFailure;
      host_->warn(fmt::format("{} has ended with status {}", worker_->name, status));
    }
  }

  void noteLoss() {
    if (host_->stopRequested()) return;
    if (host_->now() - lastStart_ >= kSoundRun) losses_ = 0;
    if (losses_ == kRestartPauses.size()) {
      status_ = kExitFailure;
      const std::string why = fmt::format(
          "{} has lost its card {} times in a row, and is not started again; check the card "
          "and its driver, or restart the computer",
          worker_->name, losses_ + 1);
      host_->warn(why);
      worker_->onGivenUp(why);
      return;
    }
    const std::chrono::seconds pause = kRestartPauses.at(losses_++);
    nextStart_ = host_->now() + pause;
    host_->warn(fmt::format("{} has lost its card, and starts again in {} s (attempt {} of {}){}",
                            worker_->name, pause.count(), losses_, kRestartPauses.size(),
                            losses_ >= kLossesBeforePlainLaunches ? ", with plain launches" : ""));
  }

  const WorkerToLaunch* worker_;
  const LauncherHost* host_;
  std::unique_ptr<platform::ChildProcess> process_;  // null unless it is running
  std::optional<TimePoint> nextStart_;
  TimePoint lastStart_;
  std::size_t losses_ = 0;  // in a row
  int status_ = kExitDone;  // anything else is final
};

}  // namespace

int launch(std::span<const WorkerToLaunch> workers, bool shareQueue, const LauncherHost& host) {
  std::vector<Supervisor> supervisors;
  supervisors.reserve(workers.size());
  for (const WorkerToLaunch& worker : workers) supervisors.emplace_back(worker, host);
  while (std::ranges::any_of(supervisors, &Supervisor::isBusy)) {
    bool anyDropped = false;
    for (Supervisor& supervisor : supervisors) anyDropped |= supervisor.lookAfter();
    if (anyDropped && shareQueue) std::ranges::for_each(supervisors, &Supervisor::lookAgain);
    host.sleep(kBetweenLooks);
  }
  for (const int status : {kExitFailure, kExitBadInput}) {
    if (std::ranges::count(supervisors, status, &Supervisor::status) != 0) return status;
  }
  return kExitDone;
}

}  // namespace culehmer
