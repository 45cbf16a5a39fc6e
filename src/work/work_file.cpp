#include "work/work_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/text.h"
#include "work/folder_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

struct Match {
  std::size_t offset;
  std::size_t size;
  Assignment assignment;
};

std::vector<Match> matches(std::string_view bytes, const fs::path& file, const Assignment& assignment) {
  const std::string digits = std::to_string(assignment.exponent);
  std::vector<Match> found;
  LineReader reader(bytes, file.string(), kAnyLineLength);
  while (const auto line = reader.next()) {
    if (line->text.find(digits) == std::string::npos) continue;  // much quicker than parsing
    const WorkLine parsed = parseWorkLine(*line);
    const auto* const asked = std::get_if<Assignment>(&parsed);
    if (asked != nullptr && asksFor(*asked, assignment)) found.push_back({line->offset, line->size, *asked});
  }
  return found;
}

std::string bytesIfAny(const fs::path& file) { return readFile(file, kLargestTextFile).value_or(""); }

std::string requiredBytes(const fs::path& file) {
  std::optional<std::string> bytes = readFile(file, kLargestTextFile);
  requireWorkFile(file);
  if (!bytes) refuseMissingWorkFile(file);
  return std::move(*bytes);
}

}  // namespace

Assignment withoutKey(Assignment assignment) {
  assignment.id.clear();
  return assignment;
}

bool asksFor(const Assignment& line, const Assignment& assignment) {
  return line.exponent == assignment.exponent && line.type == assignment.type &&
         line.factors == assignment.factors && line.squarings == assignment.squarings &&
         (assignment.id.empty() || isSameKey(line.id, assignment.id));
}

std::vector<std::string> otherKeysFor(const Assignment& assignment, std::string_view bytes) {
  std::vector<std::string> keys;
  for (const Match& match : matches(bytes, {}, withoutKey(assignment))) {
    if (!isSameKey(match.assignment.id, assignment.id)) keys.push_back(match.assignment.id);
  }
  return keys;
}

// A line of digits can turn up in any file by chance. So it is work only among other work.
void requireWorkFile(const fs::path& file) {
  constexpr std::size_t kEnoughToTell = 1 << 16;
  constexpr std::size_t kMostSlips = 20;
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return;
  std::string start(kEnoughToTell, '\0');
  start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  if (start.starts_with("PRP PROOF")) {
    throw InputError(fmt::format("{0} is a proof, not a work file; to check it, run culehmer --verify {0}",
                                 file.string()));
  }
  std::map<LineShape, std::size_t> counts;
  std::size_t firstStrange = 0;
  bool hasZeroByte = false;
  LineReader reader(start, file.string(), kAnyLineLength);
  while (const auto line = reader.next()) {
    const LineShape shape = shapeOf(line->text);
    if (++counts[shape] == 1 && shape == LineShape::kStrange) firstStrange = line->number;
    hasZeroByte |= line->text.find('\0') != std::string::npos;
  }
  const std::size_t strange = counts[LineShape::kStrange];
  const bool hasNoKeyword = counts[LineShape::kKeyword] == 0;
  const bool isMostlyStrange =
      strange > std::max(kMostSlips, counts[LineShape::kKeyword] + counts[LineShape::kNumber]);
  if (isMostlyStrange || (strange != 0 && hasNoKeyword && (hasZeroByte || counts[LineShape::kNumber] != 0))) {
    throw InputError(
        fmt::format("{} is not a work file, and is left as it is: line {} is neither work, such as "
                    "Test=86243, nor a comment",
                    file.string(), firstStrange));
  }
}

void refuseMissingWorkFile(const fs::path& file) {
  const std::string advice = workerAdvice(file);
  throw InputError(fmt::format(
      "there is no work file {}{}", inQuotes(file.string()),
      advice.empty() ? ": create it with a line such as Test=86243, or give an exponent" : '.' + advice));
}

WorkFileReading::WorkFileReading(fs::path path)
    : path_(std::move(path)),
      bytes_(std::make_shared<const std::string>(requiredBytes(path_))),
      reader_(*bytes_, path_.string(), kAnyLineLength) {}

bool WorkFileReading::isStillThere(const TextLine& line) const {
  // With the end of the line before, which shows that nothing has been put in front, and a byte more.
  const std::size_t start = line.offset - std::min<std::size_t>(line.offset, 2);
  std::string now(line.offset + line.size + 1 - start, '\0');
  std::ifstream stream(path_, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(start)).read(now.data(), std::ssize(now));
  return now.substr(0, static_cast<std::size_t>(stream.gcount())) == bytes_->substr(start, now.size());
}

void WorkFile::forEachLine(const std::function<bool(const TextLine&, const WorkLine&)>& visit) const {
  WorkFileReading reading(path_);
  while (const auto line = reading.next()) {
    if (!visit(*line, parseWorkLine(*line))) return;
  }
}

std::vector<Assignment> WorkFile::linesFor(const Assignment& assignment) const {
  std::vector<Assignment> found;
  for (const Match& match : matches(bytesIfAny(path_), path_, assignment)) found.push_back(match.assignment);
  return found;
}

void WorkFile::remove(const Assignment& assignment, std::size_t atLeast) const {
  std::string bytes = bytesIfAny(path_);
  const std::vector<Match> found = matches(bytes, path_, assignment);
  if (found.empty() || found.size() < atLeast) return;
  const auto exact = std::ranges::find_if(
      found, [&](const Match& match) { return isSameKey(match.assignment.id, assignment.id); });
  const Match& chosen = exact != found.end() ? *exact : found.front();
  replaceFile(fileBehind(path_), bytes.erase(chosen.offset, chosen.size));
}

void WorkFile::removeEach(const Assignment& assignment) const {
  const std::string bytes = bytesIfAny(path_);
  std::string kept;
  std::size_t from = 0;
  for (const Match& match : matches(bytes, path_, assignment)) {
    kept.append(bytes, from, match.offset - from);
    from = match.offset + match.size;
  }
  if (from != 0) replaceFile(fileBehind(path_), kept.append(bytes, from));
}

}  // namespace culehmer
