#include "saves/running_note.h"

#include <fmt/format.h>

#include <fstream>
#include <string>
#include <string_view>

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kFormat = "cuLehmer-running-1";

}  // namespace

void writeRunningNote(const TestFiles& files, const RunningNote& note) {
  std::ofstream(files.runningNote()) << fmt::format("{} {} {} {:.9f} {}\n", kFormat, nameOf(note.type),
                                                    note.iteration, note.perIteration.count(), note.faults);
}

std::optional<RunningNote> readRunningNote(const TestFiles& files) {
  if (std::error_code ignored; !fs::is_regular_file(files.runningNote(), ignored)) return std::nullopt;
  std::string format;
  std::string typeName;
  std::uint64_t iteration = 0;
  double seconds = 0;
  std::uint32_t faults = 0;
  std::ifstream text(files.runningNote());
  if (!(text >> format >> typeName >> iteration >> seconds >> faults) || format != kFormat)
    return std::nullopt;
  for (const WorkType type : kWorkTypes) {
    if (typeName == nameOf(type))
      return RunningNote{type, iteration, std::chrono::duration<double>(seconds), faults};
  }
  return std::nullopt;
}

RunningNoteOwner::RunningNoteOwner(const TestFiles& files, WorkType type) : file_(files.runningNote()) {
  std::error_code ignored;
  fs::remove(file_, ignored);  // one that a kill left may be another user's
  writeRunningNote(files, {.type = type});
}

RunningNoteOwner::~RunningNoteOwner() {
  std::error_code ignored;
  fs::remove(file_, ignored);
}

}  // namespace culehmer
