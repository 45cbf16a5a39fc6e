#include "run/queue/progress_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "saves/progress_file.h"
#include "saves/running_note.h"

namespace culehmer {
namespace {

constexpr std::chrono::seconds kBetweenNotesForStatus{1};

// Its file is flushed to the disk, and it looks only hourly.
constexpr std::chrono::minutes kBetweenFilesForAutoPrimeNet{1};

bool takeTurn(Clock::time_point& due, Clock::duration interval) {
  if (Clock::now() < due) return false;
  due = Clock::now() + interval;
  return true;
}

}  // namespace

void ProgressWriter::operator()(const Progress& progress) {
  if (takeTurn(statusIsDue_, kBetweenNotesForStatus)) writeForStatus(progress);
  if (forAutoPrimeNet_ && takeTurn(autoPrimeNetIsDue_, kBetweenFilesForAutoPrimeNet))
    writeForAutoPrimeNet(progress);
}

void ProgressWriter::writeForStatus(const Progress& progress) const {
  const double iterations = static_cast<double>(std::max<std::uint64_t>(progress.roundOff.products, 1));
  writeRunningNote({folder_, progress.exponent},
                   {type_, progress.iteration, progress.interval / iterations, progress.errors.faults()});
}

void ProgressWriter::writeForAutoPrimeNet(const Progress& progress) {
  try {
    writeProgressFile(folder_,
                      {type_, progress.exponent, progress.iteration, progress.res64, progress.elapsed});
  } catch (const std::system_error& error) {
    if (!std::exchange(hasFailed_, true))
      warn_(fmt::format("{}; AutoPrimeNet will not see the progress", error.what()));
  }
}

}  // namespace culehmer
