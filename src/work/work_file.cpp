#include "work/work_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/text.h"
#include "work/folder_files.h"

namespace culehmer {
namespace fs = std::filesystem;
namespace {

// One word with a digit in it, such as Tset=547.
bool isMistypedWork(std::string_view line) {
  return trimmed(line).find(' ') == std::string_view::npos &&
         line.find_first_of("0123456789") != std::string_view::npos;
}

}  // namespace

WorkFile::WorkFile(fs::path path, Grammar grammar) : path_(std::move(path)), grammar_(std::move(grammar)) {
  // Asked before the whole is read, since a proof may be larger than any work file.
  if (readEnds(path_).value_or(FileEnds()).start.starts_with("PRP PROOF")) {
    throw InputError(fmt::format("{0} is a proof, not a work file; to check it, run culehmer --verify {0}",
                                 path_.string()));
  }
  bytes_ = std::make_shared<std::string>(readFile(path_, kLargestTextFile).value_or(""));
}

std::vector<AssignedLine> WorkFile::linesOf(std::uint64_t exponent) const {
  const std::string digits = std::to_string(exponent);
  std::vector<AssignedLine> found;
  for (LineReader reader = lines(); const auto line = reader.next();) {
    if (line->text.find(digits) == std::string::npos) continue;  // much quicker than parsing
    const WorkLine parsed = parseWorkLine(*line, grammar_);
    const auto* const asked = std::get_if<Assignment>(&parsed);
    if (asked != nullptr && asked->exponent == exponent) found.push_back({*line, *asked});
  }
  return found;
}

std::vector<AssignedLine> WorkFile::linesLike(const Assignment& assignment) const {
  std::vector<AssignedLine> found = linesOf(assignment.exponent);
  std::erase_if(found, [&](const AssignedLine& each) { return !isSameWork(each.assignment, assignment); });
  return found;
}

void WorkFile::remove(std::span<const TextLine> gone) const {
  std::map<std::size_t, std::size_t> sizes;  // by offset
  for (const TextLine& line : gone) sizes[line.offset] = line.size;
  std::string kept;
  std::size_t from = 0;
  for (const auto& [offset, size] : sizes) {
    kept.append(bytes(), from, offset - from);
    from = offset + size;
  }
  replaceFile(fileBehind(path_), kept.append(bytes(), from));
}

void WorkFile::rewrite(const TextLine& line, std::string_view text) const {
  std::string all = inEightBits(bytes(), path_.string());
  LineReader reader(all, path_.string());
  for (std::size_t number = 1; number < line.number; ++number) reader.next();
  const std::size_t start = reader.next().value().offset;
  replaceFile(fileBehind(path_), all.replace(start, all.find_first_of("\r\n", start) - start, text));
}

// A line of digits can turn up in any file by chance. So it is work only among other work.
void WorkFile::requireWork() const {
  constexpr std::size_t kEnoughToTell = 1000;
  constexpr std::size_t kMostSlips = 20;
  using enum LineShape;
  const std::string name = lowerCase(path_.filename().string());
  const bool hasUsualName = name.starts_with("worktodo") && name.ends_with(".txt");
  std::map<LineShape, std::size_t> counts;
  std::size_t firstStrange = 0;
  bool hasZeroByte = false;
  LineReader reader = lines();
  for (auto line = reader.next(); line && line->number <= kEnoughToTell; line = reader.next()) {
    const LineShape shape = shapeOf(*line, grammar_);
    const bool isBinary = line->text.find('\0') != std::string::npos;
    hasZeroByte |= isBinary;
    if (shape == kStrange && !isBinary && (hasUsualName || isMistypedWork(line->text))) continue;
    if (++counts[shape] == 1 && shape == kStrange) firstStrange = line->number;
  }
  const bool isMostlyStrange = counts[kStrange] > std::max(kMostSlips, counts[kKeyword] + counts[kNumber]);
  const bool isInDoubt =
      counts[kStrange] != 0 && counts[kKeyword] == 0 && (hasZeroByte || counts[kNumber] != 0);
  if (isMostlyStrange || isInDoubt) {
    throw InputError(
        fmt::format("{} is not a work file, and is left as it is: line {} is neither work, such as "
                    "Test=86243, nor a comment",
                    path_.string(), firstStrange));
  }
}

void refuseMissingWorkFile(const fs::path& file) {
  const std::string advice = workerAdvice(file);
  throw InputError(fmt::format(
      "there is no work file {}{}", inQuotes(file.string()),
      advice.empty() ? ": create it with a line such as Test=86243, or give an exponent" : '.' + advice));
}

}  // namespace culehmer
