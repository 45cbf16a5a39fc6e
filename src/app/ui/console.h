// Lines for the user: to the screen at once, and with their times to the log file. Any thread may write.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "common/warn.h"

namespace culehmer {

// A screen or log that cannot be written never stops a test.
class Console {
 public:
  Console(std::ostream& output, std::ostream& errors) : output_(output), errors_(errors) {}

  // A command that names no log has none. Lines are held back until it is started, so that bad input leaves
  // no file.
  void nameLog(const std::filesystem::path& file);
  void startLog();

  // Puts [`label`] before every line, unless it is empty.
  void labelLines(std::string_view label);

  void say(std::string_view line);
  void warn(std::string_view line);
  void fail(std::string_view line);

  // On the screen only, or in the log only.
  void show(std::string_view line);
  void log(std::string_view line);

  [[nodiscard]] Warn warner() {
    return [this](const std::string& line) { warn(line); };
  }

 private:
  void print(std::ostream& stream, std::string_view line);
  void flushLog();

  std::mutex mutex_;
  std::ostream& output_;
  std::ostream& errors_;
  std::optional<std::filesystem::path> logFile_;
  std::string prefix_;
  std::string unlogged_;
  bool logStarted_ = false;
  bool logFailed_ = false;
};

}  // namespace culehmer
