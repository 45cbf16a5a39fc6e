#include "work/work_file.h"

#include <fmt/core.h>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/words.h"

namespace culehmer {

bool asksFor(const Assignment& line, const Assignment& assignment) {
  return line.exponent == assignment.exponent && line.type == assignment.type &&
         line.factors == assignment.factors && line.squarings == assignment.squarings &&
         (assignment.id.empty() || lowerCase(line.id) == lowerCase(assignment.id));
}

void refuseMissingWorkFile(const std::filesystem::path& file) {
  throw InputError(
      fmt::format("there is no work file {}: create it with a line such as Test=86243, or give an exponent",
                  inQuotes(file.string())));
}

void WorkFile::forEachLine(const std::function<bool(const TextLine&, const WorkLine&)>& visit) const {
  const std::optional<std::string> bytes = readFile(path_, kLargestTextFile);
  if (!bytes) refuseMissingWorkFile(path_);
  LineReader reader(*bytes, path_.string(), kAnyLineLength);
  while (const auto line = reader.next()) {
    if (!visit(*line, parseWorkLine(*line))) return;
  }
}

std::vector<Assignment> WorkFile::linesFor(const Assignment& assignment) const {
  std::vector<Assignment> found;
  for (const Match& match : matches(readFile(path_, kLargestTextFile).value_or(""), assignment)) {
    found.push_back(match.assignment);
  }
  return found;
}

void WorkFile::remove(const Assignment& assignment, std::size_t atLeast) const {
  std::string bytes = readFile(path_, kLargestTextFile).value_or("");
  const std::vector<Match> found = matches(bytes, assignment);
  if (found.empty() || found.size() < atLeast) return;
  bytes.erase(found.front().line.offset, found.front().line.size);
  replaceFile(fileBehind(path_), bytes);
}

std::vector<WorkFile::Match> WorkFile::matches(std::string_view bytes, const Assignment& assignment) const {
  const std::string digits = std::to_string(assignment.exponent);
  std::vector<Match> found;
  LineReader reader(bytes, path_.string(), kAnyLineLength);
  while (const auto line = reader.next()) {
    if (line->text.find(digits) == std::string::npos) continue;  // much quicker than parsing
    const WorkLine parsed = parseWorkLine(*line);
    const auto* const asked = std::get_if<Assignment>(&parsed);
    if (asked != nullptr && asksFor(*asked, assignment)) found.push_back({*line, *asked});
  }
  return found;
}

}  // namespace culehmer
