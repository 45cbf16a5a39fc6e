#include "app/ui/screen.h"

#include <algorithm>
#include <utility>

#include "app/options/ini_file.h"
#include "app/pause.h"
#include "app/ui/keys.h"
#include "common/errors.h"
#include "common/text.h"
#include "platform/local_time.h"
#include "platform/stop_signals.h"

namespace culehmer {

Screen::Screen(Settings settings, Console& console, std::stop_token stop)
    : console_(console), stop_(std::move(stop)), settings_(std::move(settings)) {}

Settings Screen::settings() {
  const std::scoped_lock lock(mutex_);
  return settings_;
}

void Screen::conclude(const std::string& line, const std::string& inPlainWords) {
  console_.show(console_.hasLinesBelow() ? inPlainWords : line);
  console_.log(line);
  const std::scoped_lock lock(mutex_);
  lastLogged_.reset();
}

bool Screen::stopRequested() { return platform::stopSignalled() || stop_.stop_requested(); }

LoopSettings Screen::loopSettings() {
  const std::scoped_lock lock(mutex_);
  if (settings_.interactive) {
    for (const char key : keyboard_.pressed()) press(key);
  }
  return settings_.loopSettings;
}

void Screen::started(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  console_.startLog();  // only now is it sure that the input was good
  console_.say(startLine(progress));
  lastingError_ = 0;
  faultsShown_ = 0;
  averagedTime_ = {};
  averagedIterations_ = 0;
}

void Screen::report(const Progress& progress) {
  std::unique_lock lock(mutex_);
  averagedTime_ += progress.interval;
  averagedIterations_ += progress.roundOff.products;
  const Report report{.progress = progress,
                      .error = std::max(progress.roundOff.max, lastingError_),
                      .timeLeft = averagedTime_ / averagedIterations_ *
                                  (progress.lastIteration - progress.iteration + progress.iterationsAfter),
                      .localTime = platform::localTime()};
  lastingError_ = report.error * static_cast<double>(settings_.errorReset) / 100;
  show(report);
  const std::uint32_t faults = progress.errors.faults();
  if (faults > std::exchange(faultsShown_, faults)) console_.say(progress.errors.meaning());

  // A fast card reports every second, which would fill the log with megabytes a day.
  const bool isLogged = !lastLogged_ || Clock::now() - *lastLogged_ >= std::chrono::minutes(1);
  if (isLogged) lastLogged_ = Clock::now();
  lock.unlock();  // the card must not wait for the disk
  if (isLogged) console_.log(classicLine(report));
}

void Screen::press(char key) {
  if (const std::string answer = pressKey(key, settings_); !answer.empty()) {
    console_.showLines(" -- " + answer);
    for (const std::string_view line : split(answer, '\n')) console_.log(line);
  }
  if (key == kPauseKey) togglePause(console_);
  if (key == 'm' || key == 'M') rereadOutputSettings();
  if (key == 'n' || key == 'N') {
    averagedTime_ = {};
    averagedIterations_ = 0;
  }
}

void Screen::rereadOutputSettings() {
  if (settings_.iniFile.empty()) {
    console_.warn("there is no settings file to read");
    return;
  }
  try {
    Settings fresh;
    readIniFile(settings_.iniFile, fresh, [](const std::string& /*saidAtTheStart*/) {});
    settings_.output = fresh.output;
    linesShown_ = 0;
  } catch (const InputError& error) {
    console_.warn(error.what());
  }
}

void Screen::show(const Report& report) {
  const OutputSettings& output = settings_.output;
  if (!output.isCustom()) {
    if (!console_.hasLinesBelow()) console_.show(classicLine(report));
    return;
  }
  // The header counts as one of the lines in its interval.
  const bool headerIsDue = linesShown_++ % std::max<std::int64_t>(output.headerInterval - 1, 1) == 0;
  if (headerIsDue && output.headerInterval > 0 && !output.header.empty()) console_.show(output.header);
  console_.show(customLine(output.line, report));
}

}  // namespace culehmer
