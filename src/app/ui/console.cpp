#include "app/ui/console.h"

#include <fmt/chrono.h>

#include <fstream>
#include <utility>

#include "platform/local_time.h"

namespace culehmer {

void Console::nameLog(const std::filesystem::path& file) {
  const std::scoped_lock lock(mutex_);
  logFile_ = file;
}

void Console::startLog() {
  const std::scoped_lock lock(mutex_);
  logStarted_ = true;
  flushLog();
}

void Console::labelLines(std::string_view label) {
  const std::scoped_lock lock(mutex_);
  prefix_ = label.empty() ? "" : fmt::format("[{}] ", label);
}

void Console::say(std::string_view line) {
  show(line);
  log(line);
}

void Console::warn(std::string_view line) {
  const std::string text = fmt::format("warning: {}", line);
  print(errors_, text);
  log(text);
}

void Console::fail(std::string_view line) {
  const std::string text = fmt::format("error: {}", line);
  print(errors_, text);
  log(text);
}

void Console::show(std::string_view line) { print(output_, line); }

void Console::log(std::string_view line) {
  constexpr std::size_t kLargestBacklog = 1 << 20;
  const std::scoped_lock lock(mutex_);
  if (unlogged_.size() < kLargestBacklog) {
    unlogged_ += fmt::format("{:%Y-%m-%d %H:%M:%S} {}{}\n", platform::localTime(), prefix_, line);
  }
  flushLog();
}

void Console::print(std::ostream& stream, std::string_view line) {
  const std::scoped_lock lock(mutex_);
  stream.clear();
  stream << fmt::format("{}{}\n", prefix_, line) << std::flush;
}

// The file is opened each time, so that it can be rotated or deleted under a running test.
void Console::flushLog() {
  if (!logFile_ || !logStarted_ || unlogged_.empty()) return;
  std::ofstream stream(*logFile_, std::ios::app);
  if (stream << unlogged_ << std::flush) {
    unlogged_.clear();
    logFailed_ = false;
  } else if (!std::exchange(logFailed_, true)) {
    errors_ << "warning: cannot write the log, " << logFile_->string() << '\n' << std::flush;
  }
}

}  // namespace culehmer
