#include "run/status/folder_marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "common/io/disk.h"
#include "platform/durable_file.h"
#include "platform/locations.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kPauseMark = "culehmer.paused";
constexpr std::string_view kGivenUpExtension = ".given-up";

}  // namespace

bool isFolderPaused() {
  std::error_code unreadable;
  return fs::exists(kPauseMark, unreadable);
}

// The mark is empty, so that a full disk can take it.
void setFolderPaused(bool paused) {
  if (paused == isFolderPaused()) return;
  paused ? platform::writeDurably(kPauseMark, "") : removeFile(kPauseMark);
}

fs::path givenUpMark(std::string_view card) {
  std::string name = fmt::format("{}-card-{}", platform::hostName(), card);
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return name.append(kGivenUpExtension);
}

std::vector<fs::path> givenUpMarks() {
  std::vector<fs::path> marks;
  for (const fs::path& file : entriesIn(".")) {
    if (file.extension() == kGivenUpExtension) marks.push_back(file.filename());
  }
  std::ranges::sort(marks);
  return marks;
}

}  // namespace culehmer
