#include "app/ui/console.h"

#include <fmt/chrono.h>

#include <fstream>
#include <utility>

#include "common/text.h"
#include "platform/local_time.h"

namespace culehmer {

void Console::nameLog(const std::filesystem::path& file) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->logs.front().file = file;
  if (std::error_code ignored; exists(file, ignored)) shared_->logStarted = true;
}

void Console::startLog() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->logStarted = true;
  flushLog();
}

void Console::copyLogTo(const std::filesystem::path& file) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->logs.emplace_back().file = file;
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

void Console::keepBelow(LinesBelow lines) {
  const std::scoped_lock lock(shared_->mutex);
  eraseBelow();
  shared_->linesBelow = std::move(lines);
}

void Console::redraw() {
  const std::scoped_lock lock(shared_->mutex);
  drawBelow();
}

bool Console::hasLinesBelow() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->linesBelow && shared_->linesBelow();
}

void Console::withNothingBelow(const std::function<void()>& act) {
  const std::scoped_lock lock(shared_->mutex);
  eraseBelow();
  act();
}

bool Console::hasLostOutput() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->outputLost;
}

bool Console::print(std::ostream& stream, std::string_view line) const {
  eraseBelow();
  stream.clear();
  const bool isWritten = (stream << fmt::format("{}{}\n", prefix_, printable(line)) << std::flush).good();
  drawBelow();
  return isWritten;
}

void Console::eraseBelow() const {
  if (shared_->linesBelow && shared_->linesBelow()) platform::drawBelowCursor({});
}

void Console::drawBelow() const {
  if (const auto lines = shared_->linesBelow ? shared_->linesBelow() : std::nullopt)
    platform::drawBelowCursor(*lines);
}

void Console::addToLog(std::string_view line) {
  constexpr std::size_t kLargestBacklog = 1 << 20;
  const std::string entry =
      fmt::format("{:%Y-%m-%d %H:%M:%S} {}{}\n", platform::localTime(), prefix_, printable(line));
  for (Log& log : shared_->logs) {
    if (log.unwritten.size() < kLargestBacklog) log.unwritten += entry;
  }
  flushLog();
}

// A file is opened each time, so that it can be rotated or deleted under a running test.
void Console::flushLog() {
  for (Log& log : shared_->logs) {
    if (log.file.empty() || !shared_->logStarted || log.unwritten.empty()) continue;
    std::ofstream stream(log.file, std::ios::app);
    if (stream << log.unwritten << std::flush) {
      log.unwritten.clear();
      log.hasFailed = false;
    } else if (!std::exchange(log.hasFailed, true)) {
      print(*errors_, "warning: cannot write the log, " + log.file.string());
    }
  }
}

}  // namespace culehmer
