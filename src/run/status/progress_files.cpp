#include "run/status/progress_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <memory>

#include "common/io/disk.h"
#include "common/text.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kFormat = "cuLehmer-running-1";

constexpr std::chrono::seconds kBetweenNotesForStatus{1};

// Its file is flushed to the disk, and it looks only hourly.
constexpr std::chrono::minutes kBetweenFilesForAutoPrimeNet{1};

bool takeTurn(Clock::time_point& due, Clock::duration interval) {
  if (Clock::now() < due) return false;
  due = Clock::now() + interval;
  return true;
}

// Leaves whatever the user may have put there.
void removeAllBut(const fs::path& kept, const TestFiles& files) {
  for (const fs::path& file : entriesIn(files.progressFolder())) {
    const bool hasOurKind =
        file.extension() == ".draft" || std::ranges::any_of(builtInKinds(), [&](const Kind* kind) {
          return file.extension() == '.' + lowerCase(kind->traits().progressType);
        });
    if (file != kept && hasOurKind &&
        file.filename().string().starts_with(fmt::format("{}-", files.exponent)))
      removeFile(file);
  }
}

void writeForAutoPrimeNet(const KindTraits& kind, const Progress& progress, WarnOnce& warn) try {
  const TestFiles files{{}, progress.exponent};
  fs::create_directory(files.progressFolder());
  const fs::path file =
      files.progressFolder() /
      fmt::format("{}-{}.{}", progress.exponent, progress.iteration, lowerCase(kind.progressType));
  const std::string more = fmt::format(fmt::runtime(kind.progressFields), progress.res64);
  replaceFile(file, fmt::format("OWL {} 13 N=1*2^{}-1 k={}{} time={:.3f}\n", kind.progressType,
                                progress.exponent, progress.iteration, more, progress.elapsed.count()));
  removeAllBut(file, files);
} catch (const std::system_error& error) {
  warn(fmt::format("cannot write in progress-{}: {}; AutoPrimeNet will not see the progress",
                   progress.exponent, error.code().message()));
}

}  // namespace

// Over the old one and at one width, so that a reader never finds it empty.
void writeRunningNote(const TestFiles& files, const RunningNote& note) {
  std::ofstream(files.runningNote(), std::ios::app).close();
  std::fstream(files.runningNote()) << fmt::format(
      "{:99}\n", fmt::format("{} {} {} {:.9f} {} {}", kFormat, note.worktype, note.iteration,
                             note.perIteration.count(), note.faults, note.stage));
}

std::optional<RunningNote> readRunningNote(const TestFiles& files) {
  if (std::error_code ignored; !fs::is_regular_file(files.runningNote(), ignored)) return std::nullopt;
  std::ifstream text(files.runningNote());
  std::string format;
  RunningNote note;
  double seconds = 0;
  if (!(text >> format >> note.worktype >> note.iteration >> seconds >> note.faults) || format != kFormat)
    return std::nullopt;
  text >> note.stage;  // version 0.1.0 wrote none
  note.perIteration = Seconds(seconds);
  return note;
}

Hold holdRunningNote(const Assignment& assignment) {
  const TestFiles files{{}, assignment.exponent};
  tryToRemove(files.runningNote());  // one that a kill left may be another user's
  writeRunningNote(files, {assignment.worktype});
  return {nullptr, [files](std::nullptr_t) { tryToRemove(files.runningNote()); }};
}

WorkerLink::Listener progressWriter(const KindTraits& kind, bool forAutoPrimeNet, const Warn& warn) {
  return [&kind, forAutoPrimeNet, warnOnce = std::make_shared<WarnOnce>(warn), noteIsDue = Clock::now(),
          fileIsDue = Clock::now()](const Progress& progress) mutable {
    const double iterations = static_cast<double>(std::max<std::uint64_t>(progress.roundOff.products, 1));
    if (takeTurn(noteIsDue, kBetweenNotesForStatus)) {
      writeRunningNote({{}, progress.exponent},
                       {std::string(kind.worktype), progress.iteration, progress.interval / iterations,
                        progress.errors.faults(), progress.stage});
    }
    if (forAutoPrimeNet && !kind.progressType.empty() && takeTurn(fileIsDue, kBetweenFilesForAutoPrimeNet))
      writeForAutoPrimeNet(kind, progress, *warnOnce);
  };
}

void removeProgressFiles(const TestFiles& files) {
  if (!fs::is_directory(files.progressFolder())) return;
  removeAllBut({}, files);
  if (fs::is_empty(files.progressFolder())) removeFile(files.progressFolder());
}

}  // namespace culehmer
