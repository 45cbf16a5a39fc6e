#include "saves/finished_saves.h"

#include <fmt/format.h>

#include <string>
#include <vector>

#include "common/io/disk.h"
#include "kinds/prp/term_folders.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

std::vector<fs::path> foldersOf(const TestFiles& files, WorkType type) {
  return type == WorkType::kPrp ? termFolders(files) : std::vector<fs::path>();
}

// These go after the folders, which cannot all be found without the list.
std::vector<fs::path> plainFilesOf(const TestFiles& files, WorkType type) {
  std::vector<fs::path> all = files.checkpoints(type);
  all.push_back(files.floorFile(type));
  if (type == WorkType::kPrp) all.push_back(files.proofTermsList());
  if (type == WorkType::kCert) all.push_back(files.certStart());
  return all;
}

// The mark is renamed last, so a run that was cut off comes to the same ending again.
std::string unusedEnding(const fs::path& mark) {
  for (unsigned number = 1;; ++number) {
    std::string ending = fmt::format(".test{}", number);
    const fs::path renamed = fs::path(mark) += ending;
    if (!fs::exists(renamed)) return ending;
  }
}

void renameIfThere(const fs::path& name, const std::string& ending) {
  if (!fs::exists(name)) return;
  const fs::path wanted = fs::path(name) += ending;
  moveFile(name, fs::exists(wanted) ? unusedBadName(wanted) : wanted);
}

}  // namespace

std::vector<fs::path> savesOf(const TestFiles& files, WorkType type) {
  std::vector<fs::path> all = plainFilesOf(files, type);
  for (const fs::path& folder : foldersOf(files, type)) all.push_back(folder);
  all.push_back(files.finishedMark(type));
  return all;
}

void removeSaves(const TestFiles& files, WorkType type) {
  std::error_code unreachable;
  for (const fs::path& folder : foldersOf(files, type)) {
    if (fs::is_directory(folder, unreachable)) fs::remove_all(folder);
  }
  for (const fs::path& file : plainFilesOf(files, type)) removeWithDraft(file);
}

void markFinished(const TestFiles& files, WorkType type) {
  replaceFile(files.finishedMark(type),
              fmt::format("This {} test of M{} is over, and its saves are kept. Another starts afresh.\n",
                          nameOf(type), files.exponent));
}

void setAsideFinishedTest(const TestFiles& files, WorkType type, const Warn& warn) {
  const fs::path mark = files.finishedMark(type);
  if (!fs::exists(mark)) return;
  const std::string ending = unusedEnding(mark);
  for (const fs::path& folder : foldersOf(files, type)) renameIfThere(folder, ending);
  for (const fs::path& file : plainFilesOf(files, type)) renameIfThere(file, ending);
  renameIfThere(mark, ending);
  warn(fmt::format(
      "M{} has been tested here before; this test starts afresh, and the earlier one's saves now end in {}",
      files.exponent, ending));
}

}  // namespace culehmer
