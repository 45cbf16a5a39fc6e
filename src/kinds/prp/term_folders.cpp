#include "kinds/prp/term_folders.h"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <string>

#include "common/errors.h"
#include "common/io/disk.h"
#include "platform/path_text.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// The list holds the parents, so that whatever it may come to say, only a folder of our naming is removed.
std::vector<fs::path> listedParents(const TestFiles& files) {
  constexpr std::uint64_t kLargestList = 1 << 20;
  std::istringstream text;
  try {
    text.str(readFile(files.proofTermsList(), kLargestList).value_or(""));
  } catch (const InputError&) {
    return {};  // the terms are then reported as missing
  }
  std::vector<fs::path> parents;
  for (std::string name; text >> std::quoted(name);) parents.push_back(platform::pathFromText(name));
  return parents;
}

}  // namespace

std::vector<fs::path> termFolders(const TestFiles& files) {
  std::vector<fs::path> folders = {files.spareProofTerms(), files.proofTerms()};
  for (const fs::path& parent : listedParents(files)) {
    folders.push_back(TestFiles{parent, files.exponent}.proofTerms());
  }
  return folders;
}

void listTermFolderIn(const fs::path& parent, const TestFiles& files) {
  std::vector<fs::path> parents = listedParents(files);
  if (std::ranges::find(parents, fs::absolute(parent)) != parents.end()) return;
  parents.push_back(fs::absolute(parent));
  std::ostringstream text;
  for (const fs::path& each : parents) text << each << '\n';
  replaceFile(files.proofTermsList(), text.str());
}

}  // namespace culehmer
