// The user's end of a running test: progress lines out, keys and stop signals in.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "app/options/settings.h"
#include "app/ui/console.h"
#include "app/ui/output_format.h"
#include "platform/keyboard.h"
#include "run/worker_link.h"

namespace culehmer {

class Screen final : public WorkerLink {
 public:
  Screen(Settings settings, Console& console, std::stop_token stop = {});

  // Before any test. Until then events go nowhere.
  void sendEventsTo(std::function<void(const Event&)> take) { takeEvent_ = std::move(take); }

  // As the keys have left them.
  [[nodiscard]] Settings settings();

  void startLog() override { console_.startLog(); }
  void conclude(const std::string& line, const std::string& inPlainWords) override;
  void tell(const Event& event) override { takeEvent_(event); }
  bool stopRequested() override;
  LoopSettings loopSettings() override;
  void started(const Progress& progress) override;
  void report(const Progress& progress) override;
  void say(const std::string& line) override { console_.say(line); }
  void warn(const std::string& line) override { console_.warn(line); }

 private:
  void press(char key);
  void rereadOutputSettings();
  void show(const Report& report);

  Console& console_;
  std::function<void(const Event&)> takeEvent_ = [](const Event& /*event*/) {};
  std::stop_token stop_;  // for a pause, and for when another test of this process has failed
  std::mutex mutex_;      // for all below
  Settings settings_;     // a copy, for the keys to change
  platform::Keyboard keyboard_;
  double lastingError_ = 0;
  Seconds averagedTime_{};
  std::uint64_t averagedIterations_ = 0;
  std::uint32_t faultsShown_ = 0;
  std::int64_t linesShown_ = 0;
  std::optional<Clock::time_point> lastLogged_;
};

}  // namespace culehmer
