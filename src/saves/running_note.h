// M<p>.running: how a test is going between its checkpoints, for --status. It means something only while the
// exponent is claimed, so it is written with no care for a kill or a power cut, and a failure is ignored.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "common/work_type.h"
#include "saves/test_files.h"

namespace culehmer {

struct RunningNote {
  WorkType type = WorkType::kLl;
  std::uint64_t iteration = 0;  // 0, like the time, until the first progress line
  std::chrono::duration<double> perIteration{};
  std::uint32_t faults = 0;
};

void writeRunningNote(const TestFiles& files, const RunningNote& note);
std::optional<RunningNote> readRunningNote(const TestFiles& files);

// The note is there for as long as this is.
class RunningNoteOwner {
 public:
  RunningNoteOwner(const TestFiles& files, WorkType type);
  RunningNoteOwner(const RunningNoteOwner&) = delete;
  RunningNoteOwner& operator=(const RunningNoteOwner&) = delete;
  ~RunningNoteOwner();

 private:
  std::filesystem::path file_;
};

}  // namespace culehmer
