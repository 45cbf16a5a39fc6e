#include "work/folder_files.h"

#include <fmt/format.h>

#include <set>

#include "common/io/disk.h"
#include "common/text.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

using NameOfWorker = fs::path (*)(unsigned);

constexpr std::string_view kUsualWorkFile = "worktodo.txt";
constexpr std::string_view kUsualSentFile = "results_sent.txt";

// The number after the last dash, or else 0.
unsigned workerIn(const fs::path& file) {
  const std::string stem = file.stem().string();
  return static_cast<unsigned>(wholeNumber(stem.substr(stem.rfind('-') + 1)).value_or(0));
}

std::set<unsigned> workersWith(NameOfWorker nameOf) {
  std::set<unsigned> workers;
  for (const fs::path& file : entriesIn(".")) {
    if (file.filename() == nameOf(workerIn(file))) workers.insert(workerIn(file));
  }
  return workers;
}

fs::path sentFileOfWorker(unsigned worker) { return fmt::format("results_sent-{}.txt", worker); }

std::vector<fs::path> allFiles(std::vector<fs::path> files, std::vector<fs::path> usual,
                               NameOfWorker nameOf) {
  for (const unsigned worker : workersWith(nameOf)) usual.push_back(nameOf(worker));
  for (const fs::path& file : usual) {
    std::error_code missing;
    if (file != files.front() && !fs::equivalent(file, files.front(), missing)) files.push_back(file);
  }
  return files;
}

}  // namespace

fs::path workFileOf(unsigned worker) { return fmt::format("worktodo-{}.txt", worker); }

fs::path resultsFileOf(unsigned worker) { return fmt::format("results-{}.txt", worker); }

bool isNumberedWorkFile(const fs::path& file) { return file.stem() == workFileOf(workerIn(file)).stem(); }

bool isNumberedResultsFile(const fs::path& file) { return file.filename() == resultsFileOf(workerIn(file)); }

fs::path sentFileOf(const fs::path& resultsFile) {
  return resultsFile.parent_path() /
         (isNumberedResultsFile(resultsFile) ? sentFileOfWorker(workerIn(resultsFile)) : kUsualSentFile);
}

std::vector<fs::path> allWorkFiles(const fs::path& named) {
  return allFiles({named}, {kUsualWorkFile}, workFileOf);
}

std::vector<fs::path> allResultsFiles(const fs::path& named) {
  return allFiles({named}, {"results.txt", "results.json.txt"}, resultsFileOf);  // the latter is Prime95's
}

std::vector<fs::path> allSentFiles(const fs::path& resultsFile) {
  return allFiles({sentFileOf(resultsFile)}, {kUsualSentFile}, sentFileOfWorker);
}

std::string workerAdvice(const fs::path& file) {
  const std::set<unsigned> workers = file == kUsualWorkFile ? workersWith(workFileOf) : std::set<unsigned>();
  if (workers.empty()) return {};
  const unsigned first = *workers.begin();
  return fmt::format(" To work through {}, start with --worker {}.", workFileOf(first).string(), first);
}

}  // namespace culehmer
