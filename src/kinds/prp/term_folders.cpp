#include "kinds/prp/term_folders.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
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
constexpr std::string_view kMarkFormat = "cuLehmer-terms-mark-1";
constexpr std::string_view kMarkName = "test";
constexpr std::uint64_t kLargestFile = 1 << 20;
constexpr std::size_t kNameDigits = 16;

struct TermList {
  std::string test;  // drawn at random when it first needs another disk
  std::set<fs::path> folders;
};

std::string randomName() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}", entropy(), entropy());
}

std::vector<fs::path> pathsIn(std::string_view text) {
  std::istringstream names{std::string(text)};
  std::vector<fs::path> paths;
  for (std::string name; names >> std::quoted(name);) paths.push_back(platform::pathFromText(name));
  return paths;
}

template <class Paths>
std::string recordOf(std::string_view format, const std::string& test, const Paths& paths) {
  std::ostringstream names;
  for (const fs::path& path : paths) names << path << '\n';
  return sealRecord(format, {{"test", test}}, names.str());
}

// A damaged one is empty, and its terms are then reported as missing. Throws UnreadableFile.
TermList readList(const TestFiles& files) {
  const std::string bytes = readFile(termFolderList(files), kLargestFile).value_or("");
  TermList list;
  if (!isRecord(bytes)) {
    for (const fs::path& parent : pathsIn(bytes))
      list.folders.insert(TestFiles{parent, files.exponent}.proofTerms());
    return list;
  }
  try {
    const Record record = openRecord(bytes, kListFormat);
    const std::vector<fs::path> folders = pathsIn(record.body);
    return {record.get<std::string>("test"), {folders.begin(), folders.end()}};
  } catch (const InputError&) {
    return list;
  }
}

fs::path workFolderOf(const TestFiles& files) { return fs::absolute(termFolderList(files)).parent_path(); }

// For `folder`, which may not have that name yet.
std::string markFor(const fs::path& folder, const TermList& list, const TestFiles& files) {
  return recordOf(kMarkFormat, list.test, std::array{workFolderOf(files), folder});
}

enum class Owner : std::uint8_t { kNotMarked, kThisTest, kOriginal, kAnotherTest };

// A copy of a work folder has its test's name too. The terms stay with the original for as long as both they
// and that test are where the mark says.
Owner ownerOf(const fs::path& folder, const TermList& list, const TestFiles& files) try {
  const std::optional<std::string> bytes = readFile(folder / kMarkName, kLargestFile);
  if (!bytes) return Owner::kNotMarked;
  const Record mark = openRecord(*bytes, kMarkFormat);
  if (mark.get<std::string>("test") != list.test) return Owner::kAnotherTest;
  const std::vector<fs::path> places = pathsIn(mark.body);
  std::error_code gone;
  const bool isOriginals = places.size() == 2 && fs::equivalent(places[1], folder, gone) &&
                           !fs::equivalent(places[0], workFolderOf(files), gone) &&
                           readList({places[0], files.exponent}).test == list.test;
  return isOriginals ? Owner::kOriginal : Owner::kThisTest;
} catch (const InputError&) {
  return Owner::kNotMarked;  // so the list alone decides
}

std::vector<fs::path> foldersOf(const TestFiles& files, const std::set<Owner>& owners) {
  TermList list;
  try {
    list = readList(files);
  } catch (const UnreadableFile&) {
    list = {};
  }
  std::vector<fs::path> folders = {files.proofTerms(), files.spareProofTerms()};
  folders.insert(folders.end(), list.folders.begin(), list.folders.end());
  std::erase_if(folders,
                [&](const fs::path& folder) { return !owners.contains(ownerOf(folder, list, files)); });
  return folders;
}

}  // namespace

std::vector<fs::path> termFolders(const TestFiles& files) {
  return foldersOf(files, {Owner::kNotMarked, Owner::kThisTest});
}

std::vector<fs::path> borrowedTermFolders(const TestFiles& files) {
  return foldersOf(files, {Owner::kOriginal});
}

std::optional<fs::path> adoptTermFolderIn(const fs::path& parent, const TestFiles& files) {
  TermList list = readList(files);
  const fs::path usual = fs::absolute(TestFiles{parent, files.exponent}.proofTerms());
  // A folder from before there were marks is known by the list, or by its having gone from where that says.
  const auto isOrWasUsual = [&](const fs::path& listed) {
    return listed == usual || (listed.filename() == usual.filename() && !fs::exists(listed));
  };
  const std::string stem = usual.filename().string() + '-';
  for (const fs::path& folder : entriesIn(usual.parent_path())) {
    const std::string name = folder.filename().string();
    if (folder != usual && (!name.starts_with(stem) || name.size() != stem.size() + kNameDigits)) continue;
    const Owner owner = ownerOf(folder, list, files);
    const bool isFromBeforeMarks =
        owner == Owner::kNotMarked && folder == usual && std::ranges::any_of(list.folders, isOrWasUsual);
    if (owner != Owner::kThisTest && !isFromBeforeMarks) continue;
    if (list.folders.insert(folder).second)
      replaceFile(termFolderList(files), recordOf(kListFormat, list.test, list.folders));
    const std::string mark = markFor(folder, list, files);
    if (!isFromBeforeMarks && readFile(folder / kMarkName, kLargestFile) != mark)
      replaceFile(folder / kMarkName, mark);
    return folder;
  }
  return std::nullopt;
}

fs::path claimTermFolderIn(const fs::path& parent, const TestFiles& files) {
  if (std::optional<fs::path> folder = adoptTermFolderIn(parent, files)) return std::move(*folder);
  TermList list = readList(files);
  if (list.test.empty()) list.test = randomName();
  const fs::path usual = fs::absolute(TestFiles{parent, files.exponent}.proofTerms());
  const fs::path unique = fs::path(usual) += '-' + randomName();
  const fs::path wanted = fs::exists(usual) ? unique : usual;

  // It has its mark before it has the usual name, which only one of two tests can then get.
  try {
    replaceFile(unique / kMarkName, markFor(wanted, list, files));
    list.folders.insert({unique, wanted});
    replaceFile(termFolderList(files), recordOf(kListFormat, list.test, list.folders));
  } catch (const std::system_error&) {
    for (const fs::path& made : {unique / kMarkName, unique}) tryToRemove(made);
    throw;
  }
  std::error_code failed;
  fs::rename(unique, wanted, failed);
  return failed ? unique : wanted;
}

}  // namespace culehmer
