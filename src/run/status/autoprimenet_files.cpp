#include "run/status/autoprimenet_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/io/disk.h"
#include "common/text.h"
#include "work/folder_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// It looks only hourly.
constexpr std::chrono::seconds kBetweenWritesForAutoPrimeNet{60};

std::string saveNameFor(std::string_view type, std::uint64_t exponent, std::uint64_t iteration) {
  return fmt::format("{}-{}.{}", exponent, iteration, lowerCase(type));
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

}  // namespace

bool isForAutoPrimeNet(const WorkSettings& settings) {
  return !settings.exponent && isNumberedWorkFile(settings.workFile);
}

fs::path logWatchedFor(const WorkSettings& settings) {
  if (!isForAutoPrimeNet(settings)) return {};
  const std::string name = settings.workFile.stem().string();
  return fs::path(settings.workFile)
      .replace_filename(fmt::format("gpuowl{}.log", name.substr(name.rfind('-'))));
}

AutoPrimeNetFiles::AutoPrimeNetFiles(const Kind& kind, fs::path log, Warn warn)
    : kind_(kind.traits()), log_(std::move(log)), warn_(std::move(warn)) {}

// AutoPrimeNet would take the iterations of a stage for those of the test.
void AutoPrimeNetFiles::report(const Progress& progress) try {
  if (kind_.progressType.empty() || progress.stage != 0 || Clock::now() < reportIsDue_) return;
  reportIsDue_ = Clock::now() + kBetweenWritesForAutoPrimeNet;
  const TestFiles files{{}, progress.exponent};
  fs::create_directory(files.progressFolder());
  const fs::path file =
      files.progressFolder() / saveNameFor(kind_.progressType, progress.exponent, progress.iteration);
  const std::string more = fmt::format(fmt::runtime(kind_.progressFields), progress.res64);
  replaceFile(file, fmt::format("OWL {} 13 N=1*2^{}-1 k={}{} time={:.3f}\n", kind_.progressType,
                                progress.exponent, progress.iteration, more, progress.elapsed.count()));
  removeAllBut(file, files);
} catch (const std::system_error& error) {
  warn_(fmt::format("cannot write in progress-{}: {}; AutoPrimeNet will not see the progress",
                    progress.exponent, error.code().message()));
}

void AutoPrimeNetFiles::showLifeAsOf(std::time_t lastProgress) {
  if (lastProgress < lifeShown_ + kBetweenWritesForAutoPrimeNet.count()) return;
  lifeShown_ = lastProgress;
  std::error_code saidByTheConsole;
  fs::last_write_time(log_, fs::file_time_type::clock::now(), saidByTheConsole);
}

void offerSaveOfPrime(const Kind& kind, const TestFiles& files, const Warn& warn) try {
  const std::string_view type = kind.traits().progressType;
  const TestSaves saves = kind.saves(files);
  const std::optional<SavedProgress> saved = peekCheckpoint(saves);
  if (type.empty() || !saved) return;
  const fs::path folder = files.folder / fmt::format("{}{}", kind.traits().mailFolderPrefix, files.exponent);
  fs::create_directory(folder);
  fs::copy_file(saves.checkpoints.front(), folder / saveNameFor(type, files.exponent, saved->iteration),
                fs::copy_options::skip_existing);
} catch (const std::runtime_error& error) {
  warn(fmt::format("{}; AutoPrimeNet's mail will lack the checkpoint", error.what()));
}

void removeProgressFiles(const TestFiles& files) {
  if (!fs::is_directory(files.progressFolder())) return;
  removeAllBut({}, files);
  if (fs::is_empty(files.progressFolder())) removeFile(files.progressFolder());
}

}  // namespace culehmer
