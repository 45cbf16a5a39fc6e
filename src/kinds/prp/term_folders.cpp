#include "kinds/prp/term_folders.h"

#include <fmt/format.h>

#include <iomanip>
#include <random>
#include <set>
#include <sstream>

#include "common/io/sealed_record.h"
#include "platform/path_text.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kListFormat = "cuLehmer-term-folders-1";
constexpr std::string_view kMarkName = "test";

struct TermList {
  [[nodiscard]] std::string mark() const { return sealRecord("cuLehmer-terms-mark-1", {{"test", test}}); }

  // Folders from before there were marks are told by the list alone.
  [[nodiscard]] bool mayUse(const fs::path& folder) const try {
    return readEnds(folder / kMarkName).value_or(FileEnds{.start = mark()}).start == mark();
  } catch (const UnreadableFile&) {
    return true;  // for all that is known, and its terms are as much out of reach
  }

  std::string test;  // drawn at random when it first needs another disk
  std::set<fs::path> folders;
};

// A damaged one is empty, and its terms are then reported as missing. Throws UnreadableFile.
TermList readList(const TestFiles& files) {
  constexpr std::uint64_t kLargestList = 1 << 20;
  const std::string bytes = readFile(termFolderList(files), kLargestList).value_or("");
  TermList list;
  std::istringstream names(bytes);
  if (isRecord(bytes)) {
    try {
      const Record record = openRecord(bytes, kListFormat);
      list.test = record.get<std::string>("test");
      names.str(std::string(record.body));
    } catch (const InputError&) {
      return list;
    }
  }
  for (std::string name; names >> std::quoted(name);) {
    const fs::path path = platform::pathFromText(name);
    list.folders.insert(isRecord(bytes) ? path
                                        : TestFiles{path, files.exponent}.proofTerms());  // or a parent
  }
  return list;
}

}  // namespace

std::vector<fs::path> termFolders(const TestFiles& files) {
  TermList list;
  try {
    list = readList(files);
  } catch (const UnreadableFile&) {
    list = {};
  }
  std::vector<fs::path> folders = {files.proofTerms(), files.spareProofTerms()};
  folders.insert(folders.end(), list.folders.begin(), list.folders.end());
  std::erase_if(folders, [&](const fs::path& folder) { return !list.mayUse(folder); });
  return folders;
}

fs::path claimTermFolderIn(const fs::path& parent, const TestFiles& files) {
  TermList list = readList(files);
  if (list.test.empty()) {
    std::random_device entropy;
    list.test = fmt::format("{:08x}{:08x}", entropy(), entropy());
  }
  const fs::path usual = fs::absolute(TestFiles{parent, files.exponent}.proofTerms());
  const fs::path unique = fs::path(usual) += '-' + list.test;
  for (const fs::path& folder : {usual, unique}) {
    if (list.folders.contains(folder) && fs::exists(folder) && list.mayUse(folder)) return folder;
  }

  const fs::path wanted = fs::exists(usual) ? unique : usual;
  list.folders.insert({unique, wanted});
  std::ostringstream names;
  for (const fs::path& folder : list.folders) names << folder << '\n';
  replaceFile(termFolderList(files), sealRecord(kListFormat, {{"test", list.test}}, names.str()));

  // It has its mark before it has the usual name, which only one of two tests can then get.
  replaceFileAndMakeFolder(unique / kMarkName, list.mark());
  std::error_code isTaken;
  fs::rename(unique, wanted, isTaken);
  return isTaken ? unique : wanted;
}

}  // namespace culehmer
