#include "app/ui/console.h"

#include <fmt/chrono.h>

#include <fstream>
#include <utility>

#include "common/text.h"
#include "platform/local_time.h"

namespace culehmer {

void Console::nameLog(const std::filesystem::path& file) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->logFile = file;
  if (std::error_code ignored; exists(file, ignored)) shared_->logStarted = true;
}

void Console::startLog() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->logStarted = true;
  flushLog();
}

void Console::labelLines(std::string_view label) {
  const std::scoped_lock lock(shared_->mutex);
  prefix_ = label.empty() ? "" : fmt::format("[{}] ", printable(label));
}

void Console::say(std::string_view line) {
  show(line);
  log(line);
}

void Console::warn(std::string_view line) {
  const std::string text = fmt::format("warning: {}", line);
  const std::scoped_lock lock(shared_->mutex);
  print(*errors_, text);
  addToLog(text);
}

void Console::fail(std::string_view line) {
  const std::string text = fmt::format("error: {}", line);
  const std::scoped_lock lock(shared_->mutex);
  print(*errors_, text);
  addToLog(text);
}

void Console::show(std::string_view line) {
  const std::scoped_lock lock(shared_->mutex);
  if (!print(*output_, line)) shared_->outputLost = true;
}

void Console::log(std::string_view line) {
  const std::scoped_lock lock(shared_->mutex);
  addToLog(line);
}

void Console::showLines(std::string_view text) {
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find('\n');
    show(text.substr(0, end));
  }
}

bool Console::hasLostOutput() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->outputLost;
}

bool Console::print(std::ostream& stream, std::string_view line) const {
  stream.clear();
  stream << fmt::format("{}{}\n", prefix_, printable(line)) << std::flush;
  return stream.good();
}

void Console::addToLog(std::string_view line) {
  constexpr std::size_t kLargestBacklog = 1 << 20;
  if (shared_->unlogged.size() < kLargestBacklog) {
    shared_->unlogged +=
        fmt::format("{:%Y-%m-%d %H:%M:%S} {}{}\n", platform::localTime(), prefix_, printable(line));
  }
  flushLog();
}

// The file is opened each time, so that it can be rotated or deleted under a running test.
void Console::flushLog() {
  Shared& shared = *shared_;
  if (!shared.logFile || !shared.logStarted || shared.unlogged.empty()) return;
  std::ofstream stream(*shared.logFile, std::ios::app);
  if (stream << shared.unlogged << std::flush) {
    shared.unlogged.clear();
    shared.logFailed = false;
  } else if (!std::exchange(shared.logFailed, true)) {
    print(*errors_, "warning: cannot write the log, " + shared.logFile->string());
  }
}

}  // namespace culehmer
