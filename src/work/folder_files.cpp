#include "work/folder_files.h"

#include <fmt/format.h>

#include <set>

#include "common/text.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

using NameOfWorker = fs::path (*)(unsigned);

constexpr std::string_view kUsualWorkFile = "worktodo.txt";
constexpr std::string_view kUsualResultsFile = "results.txt";

// The number after the last dash, or else 0.
unsigned workerIn(const fs::path& file) {
  const std::string stem = file.stem().string();
  return static_cast<unsigned>(wholeNumber(stem.substr(stem.rfind('-') + 1)).value_or(0));
}

std::set<unsigned> workersWith(NameOfWorker nameOf) {
  std::set<unsigned> workers;
  std::error_code unreadable;
  for (const fs::path& file : fs::directory_iterator(".", unreadable)) {
    if (file.filename() == nameOf(workerIn(file))) workers.insert(workerIn(file));
  }
  return workers;
}

std::vector<fs::path> allFiles(const fs::path& named, const fs::path& usual, NameOfWorker nameOf) {
  std::vector<fs::path> files = {named};
  const auto add = [&](const fs::path& file) {
    if (std::error_code missing; file != named && !fs::equivalent(file, named, missing))
      files.push_back(file);
  };
  add(usual);
  for (const unsigned worker : workersWith(nameOf)) add(nameOf(worker));
  return files;
}

}  // namespace

fs::path workFileOf(unsigned worker) { return fmt::format("worktodo-{}.txt", worker); }

fs::path resultsFileOf(unsigned worker) { return fmt::format("results-{}.txt", worker); }

fs::path sentFileOf(const fs::path& resultsFile) {
  const unsigned worker = workerIn(resultsFile);
  const bool isNumbered = resultsFile.filename() == resultsFileOf(worker);
  return resultsFile.parent_path() /
         (isNumbered ? fmt::format("results_sent-{}.txt", worker) : "results_sent.txt");
}

std::vector<fs::path> allWorkFiles(const fs::path& named) {
  return allFiles(named, kUsualWorkFile, workFileOf);
}

std::vector<fs::path> allResultsFiles(const fs::path& named) {
  return allFiles(named, kUsualResultsFile, resultsFileOf);
}

std::string workerAdvice(const fs::path& file) {
  const std::set<unsigned> workers = file == kUsualWorkFile ? workersWith(workFileOf) : std::set<unsigned>();
  if (workers.empty()) return {};
  const unsigned first = *workers.begin();
  return fmt::format(" To work through {}, start with --worker {}.", workFileOf(first).string(), first);
}

}  // namespace culehmer
