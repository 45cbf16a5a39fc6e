// --iters, alone or with --workers.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <nlohmann/json.hpp>
#include <utility>

#include "app/commands/commands.h"
#include "app/worker_context.h"
#include "gpu/energy_meter.h"
#include "run/queue/worker_pool.h"

namespace culehmer {
namespace {

// As std::latch, which in MinGW's library now and then leaves a waiter asleep.
class Latch {
 public:
  explicit Latch(std::size_t count) : missing_(count) {}

  void arrive() {
    const std::scoped_lock lock(mutex_);
    if (--missing_ == 0) allArrived_.notify_all();
  }

  void arriveAndWait() {
    arrive();
    std::unique_lock lock(mutex_);
    allArrived_.wait(lock, [this] { return missing_ == 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable allArrived_;
  std::size_t missing_;
};

// Holds a trial back until all have their engines, so that they are timed over the same stretch.
class StartingLine final : public EngineSource {
 public:
  StartingLine(EngineSource& engines, Latch& ready, std::function<void()> onCard)
      : engines_(engines), ready_(&ready), onCard_(std::move(onCard)) {}
  StartingLine(const StartingLine&) = delete;
  StartingLine& operator=(const StartingLine&) = delete;

  ~StartingLine() override {
    if (ready_ != nullptr) ready_->arrive();
  }

  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override {
    std::unique_ptr<Engine> engine = engines_.open(exponent, floor, workload);
    if (ready_ != nullptr) std::exchange(ready_, nullptr)->arriveAndWait();
    if (engine->length() != 0) onCard_();
    return engine;
  }

  std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) override {
    return engines_.openOther(exponent, first);
  }

  bool passOverLast() override { return engines_.passOverLast(); }
  void rememberPassedOver() override { engines_.rememberPassedOver(); }

 private:
  EngineSource& engines_;
  Latch* ready_;  // null once this one has arrived
  std::function<void()> onCard_;
};

std::vector<FinishedTrial> runAtOnce(std::size_t count, const Settings& settings,
                                     const EngineChooser& engines, Console& console,
                                     gpu::EnergyMeter& energy) {
  const std::stop_source stop;
  std::deque<WorkerContext> contexts = makeContexts(count, settings, console, engines, stop.get_token());
  std::vector<FinishedTrial> endings(count);
  const Assignment assignment = settings.assignment();
  Latch ready(count);
  WorkerPool pool(count, stop);
  for (std::size_t i = 0; i < count; ++i) {
    contexts[i].showLabel(count > 1);
    pool.start(i, [&, i] {
      StartingLine together(*contexts[i].engines, ready,
                            [&] { energy.start(contexts[i].engines->device()->info().identity.uuid); });
      endings[i] = settings.kind->runTrial({assignment, settings, together, contexts[i].screen},
                                           settings.trialIterations);
    });
  }
  pool.awaitAll();
  return endings;
}

// The slowest trial's time covers the iterations of all.
FinishedTrial combined(std::span<const FinishedTrial> trials) {
  FinishedTrial all = trials.front();
  for (const FinishedTrial& other : trials.subspan(1)) {
    if (other.res64 != all.res64) {
      throw std::runtime_error(
          fmt::format("the workers' residues differ, {:016x} and {:016x}: run -r to check the card",
                      all.res64, other.res64));
    }
    all.statistics.checksums = all.statistics.checksums && other.statistics.checksums;
    all.statistics.roundOff += other.statistics.roundOff;
    all.statistics.perIteration = std::max(all.statistics.perIteration, other.statistics.perIteration);
  }
  all.statistics.perIteration /= static_cast<double>(trials.size());
  return all;
}

}  // namespace

int trial(const Settings& settings, EngineChooser& engines, Console& console) try {
  const std::size_t workers = settings.workers.value_or(1);
  engines.setCardShared(workers > 1);
  gpu::EnergyMeter energy;
  const std::vector<FinishedTrial> trials = runAtOnce(workers, settings, engines, console, energy);
  const FinishedTrial finished = combined(trials);
  const LoopStatistics& statistics = finished.statistics;
  nlohmann::ordered_json summary = {
      {"exponent", settings.exponent.value_or(0)},
      {"worktype", settings.kind->traits().worktype},
      {"iterations", settings.trialIterations},
      {"res64", fmt::format("{:016x}", finished.res64)},
      {"engine", statistics.engine},
      {"fft-length", statistics.length},
      {"max-error", statistics.roundOff.max},
      {"us-per-iteration", std::round(statistics.perIteration.count() * 1e9) / 1e3},
      {"checksums", statistics.checksums}};
  if (const std::optional<double> watts = energy.watts())
    summary["joules-per-iteration"] = std::round(1e6 * *watts * statistics.perIteration.count()) / 1e6;
  if (workers > 1) summary["workers"] = workers;
  console.say(summary.dump());
  return kExitDone;
} catch (const Interrupted&) {
  console.say("Stopped before the end of the trial.");
  return kExitDone;
}

}  // namespace culehmer
