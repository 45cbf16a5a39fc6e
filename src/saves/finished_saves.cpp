#include "saves/finished_saves.h"

#include <fmt/format.h>

#include <string>

#include "common/io/disk.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

std::vector<fs::path> plainFilesOf(const TestSaves& saves) {
  std::vector<fs::path> all = saves.checkpoints;
  all.push_back(saves.floorFile());
  all.insert(all.end(), saves.otherFiles.begin(), saves.otherFiles.end());
  return all;
}

// The mark is renamed last, so a run that was cut off comes to the same ending again.
std::string unusedEnding(const TestSaves& saves) {
  for (unsigned number = 1;; ++number) {
    std::string ending = fmt::format(".test{}", number);
    if (!fs::exists(saves.finishedMark().concat(ending))) return ending;
  }
}

}  // namespace

std::vector<fs::path> namesOf(const TestSaves& saves) {
  std::vector<fs::path> all = saves.folders(saves.files);
  for (const fs::path& file : plainFilesOf(saves)) all.push_back(file);
  all.push_back(saves.finishedMark());
  return all;
}

void removeSaves(const TestSaves& saves) {
  std::error_code unreachable;
  for (const fs::path& folder : saves.folders(saves.files)) {
    if (fs::is_directory(folder, unreachable)) removeFolder(folder);
  }
  for (const fs::path& file : plainFilesOf(saves)) removeWithDraft(file);
}

void markFinished(const TestSaves& saves) {
  replaceFile(saves.finishedMark(),
              fmt::format("This {} test of M{} is over, and its saves are kept. Another starts afresh.\n",
                          saves.kind, saves.files.exponent));
}

// CUDALucas and our version 0.1.0 leave a prime's saves with no mark. They are known by the result, and by a
// checkpoint at the very end, unless a later test has begun here since.
bool isFinished(const TestSaves& saves, bool hasPrimeResult) try {
  constexpr std::uint64_t kLastStretch = 1002;
  if (fs::exists(saves.finishedMark())) return true;
  if (!hasPrimeResult || fs::exists(saves.finishedMark().concat(".test1"))) return false;
  const std::optional<SavedProgress> saved = peekCheckpoint(saves);
  return saved && saved->iteration + kLastStretch >= saves.files.exponent;
} catch (const InputError&) {
  return false;  // loading the checkpoint meets the same trouble, and reports it
}

void setAsideFinishedTest(const TestSaves& saves, bool hasPrimeResult, const Warn& warn) {
  if (!isFinished(saves, hasPrimeResult)) {
    // The prime was found elsewhere. This says so, or the new test would be taken for that one near its end.
    const fs::path earlier = saves.finishedMark().concat(".test1");
    if (hasPrimeResult && !fs::exists(earlier)) replaceFile(earlier, "An earlier test left no saves here.\n");
    return;
  }
  if (!fs::exists(saves.finishedMark())) markFinished(saves);
  const std::string ending = unusedEnding(saves);
  for (const fs::path& name : namesOf(saves)) {
    const fs::path wanted = fs::path(name) += ending;
    if (fs::exists(name)) moveFile(name, fs::exists(wanted) ? unusedBadName(wanted) : wanted);
  }
  warn(fmt::format(
      "M{} has been tested here before; this test starts afresh, and the earlier one's saves now end in {}",
      saves.files.exponent, ending));
}

}  // namespace culehmer
