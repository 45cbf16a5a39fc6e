// Where one line of a work file stands, or one test that was started with no line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "common/clock_time.h"
#include "run/status/running_note.h"
#include "work/work_line.h"

namespace culehmer {

struct TestStatus {
  enum class State : std::uint8_t {
    kWaiting,  // not begun
    kStopped,  // begun and saved
    kRunning,
    kFinished,  // but its result is still being recorded
    kRefused,
  };

  // Nothing for work that has no line to say how long it is.
  [[nodiscard]] std::optional<double> percentDone() const {
    if (iterations == 0) return std::nullopt;
    return 100 * static_cast<double>(iteration) / static_cast<double>(iterations);
  }

  std::filesystem::path file{};  // empty if it has no line
  std::size_t line = 0;
  std::filesystem::path queue{};  // the work file that has the line, or will take it in
  Assignment assignment{};        // its exponent is 0 if the line gives none
  State state = State::kWaiting;
  std::string cause{};  // of a refusal
  unsigned stage = 0;   // 0 for work that has only one
  std::uint64_t iteration = 0;
  std::uint64_t iterations = 0;       // of that stage
  std::uint64_t iterationsAfter = 0;  // of the stages to come
  std::uint32_t faults = 0;
  std::optional<Seconds> perIteration{};  // as measured on this very test
  std::optional<Seconds> untilFinish{};   // with its wait for the lines before it
  std::optional<RunningNote> running{};
};

// Sets `untilFinish` wherever there is a speed to go by. `queue` is in running order. As many tests are taken
// to run at once as do now, or one from now on if none does.
void forecast(std::span<TestStatus> queue);

}  // namespace culehmer
