// Lines for the user: to the screen at once, and with their times to the log file. Any thread may write.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "common/warn.h"
#include "platform/terminal.h"

namespace culehmer {

// A screen or log that cannot be written never stops a test. A copy shares the screen and the log, and has a
// label of its own. Control characters are spelt out here, so callers may pass on any file's name as it is.
class Console {
 public:
  Console(std::ostream& output, std::ostream& errors)
      : output_(&output), errors_(&errors), shared_(std::make_shared<Shared>()) {}

  // A command that names no log has none. Unless the file is there, lines are held back until it is started,
  // so that bad input leaves no file.
  void nameLog(const std::filesystem::path& file);
  void startLog();

  // One more file that gets all that the log does.
  void copyLogTo(const std::filesystem::path& file);

  // Puts [`label`] before every line, unless it is empty.
  void labelLines(std::string_view label);

  void say(std::string_view line);
  void warn(std::string_view line);
  void fail(std::string_view line);

  // On the screen only, or in the log only.
  void show(std::string_view line);
  void log(std::string_view line);

  // For text of several lines. Everywhere else a line end is spelt out like any control character.
  void showLines(std::string_view text);

  // On a terminal, lines that stay below those that scroll. They are asked for at each `redraw` and after
  // each line, and must fit the window. Nothing means that the terminal is not ours to draw on just now.
  using LinesBelow = std::function<std::optional<std::vector<platform::TerminalLine>>()>;
  void keepBelow(LinesBelow lines);
  void redraw();
  [[nodiscard]] bool hasLinesBelow() const;

  // `act` must not use the console.
  void withNothingBelow(const std::function<void()>& act);

  // Whether anything that was meant for the standard output could not be written.
  [[nodiscard]] bool hasLostOutput() const;

  [[nodiscard]] Warn warner() {
    return [this](const std::string& line) { warn(line); };
  }

 private:
  struct Log {
    std::filesystem::path file;  // empty until it is named
    std::string unwritten;
    bool hasFailed = false;
  };

  struct Shared {
    std::mutex mutex;                             // for the two streams, and all below
    std::vector<Log> logs = std::vector<Log>(1);  // the first is the usual one
    LinesBelow linesBelow;
    bool logStarted = false;
    bool outputLost = false;
  };

  // These need the mutex to be held.
  bool print(std::ostream& stream, std::string_view line) const;
  void eraseBelow() const;
  void drawBelow() const;
  void addToLog(std::string_view line);
  void flushLog();

  std::ostream* output_;
  std::ostream* errors_;
  std::shared_ptr<Shared> shared_;
  std::string prefix_;
};

}  // namespace culehmer
