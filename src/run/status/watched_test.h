// Stands between one running test and its user, and keeps the files that tell others how it is going. That,
// and reading the card's sensors, it does once a second on a thread of its own, so the card never waits.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "common/ticker.h"
#include "gpu/device.h"
#include "run/status/autoprimenet_files.h"
#include "run/status/running_note.h"
#include "run/work_settings.h"
#include "run/worker_link.h"

namespace culehmer {

class WatchedTest final : public UserLink {
 public:
  // The running note is there for as long as this is.
  WatchedTest(const Assignment& assignment, const WorkSettings& settings, WorkerLink& user,
              Seconds betweenLooks = Seconds(1));
  WatchedTest(const WatchedTest&) = delete;
  WatchedTest& operator=(const WatchedTest&) = delete;
  ~WatchedTest() override;

  void runsOn(const gpu::DeviceInfo& card, std::shared_ptr<gpu::Sensors> sensors);

  // Each of them is charged an equal share of the card's power.
  void shareCardAmong(std::size_t tests);

  // Both take in earlier runs of the test, which count as if they had drawn the same power as this one.
  [[nodiscard]] Seconds elapsed();
  [[nodiscard]] std::optional<double> joules();

  bool stopRequested() override { return user_.stopRequested(); }
  bool sleep(Seconds time) override { return user_.sleep(time); }
  LoopSettings loopSettings() override { return user_.loopSettings(); }
  void started(const Progress& progress) override;
  void advanced(const Progress& progress) override;
  void report(const Progress& progress) override;
  void say(const std::string& line) override;
  void warn(const std::string& line) override { user_.warn(line); }
  void fault(const std::string& line) override;

 private:
  struct Mark {
    std::uint64_t iteration = 0;
    Seconds elapsed{};
    double roundOff = 0;  // the worst since this mark
  };

  void take(const Progress& progress);  // with the mutex held
  gpu::Readings readSensors();
  void look();
  void writeNote();

  TestFiles files_;
  WorkerLink& user_;
  std::optional<AutoPrimeNetFiles> autoPrimeNet_;
  std::mutex noteFile_;

  std::mutex mutex_;  // for all below, and never held over a file or a sensor
  RunningNote note_;
  std::deque<Mark> marks_;  // of the last minute or so, the oldest first
  bool hasReported_ = false;
  std::optional<Clock::time_point> firstIteration_;  // when that would have been, with no stop since
  std::shared_ptr<gpu::Sensors> sensors_;
  std::size_t sharers_ = 1;
  double sumOfWatts_ = 0;
  std::uint64_t samplesOfWatts_ = 0;

  std::optional<Ticker> ticker_;
};

}  // namespace culehmer
