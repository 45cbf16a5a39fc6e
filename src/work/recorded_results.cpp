#include "work/recorded_results.h"

#include <nlohmann/json.hpp>
#include <set>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "work/folder_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

std::optional<RecordedResult> parseJson(std::string_view line) try {
  const auto json = nlohmann::json::parse(line);
  for (const WorkType type : kWorkTypes) {
    if (json.value("worktype", "") != nameOf(type)) continue;
    return RecordedResult{.assignment = {.exponent = json.at("exponent"),
                                         .id = json.value("aid", ""),
                                         .type = type,
                                         .factors = json.value("known-factors", std::vector<std::string>())},
                          .isPrime = json.value("status", "") == "P",
                          .proofMd5 = json.value(nlohmann::json::json_pointer("/proof/md5"), "")};
  }
  return std::nullopt;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

// M( p )C, ..., AID: key
std::optional<RecordedResult> parseText(std::string_view line) {
  const std::string_view rest = after(line, "M( ");
  const auto exponent = wholeNumber(rest.substr(0, rest.find(' ')));
  const std::string_view verdict = after(rest, " )").substr(0, 2);
  if (!exponent || (verdict != "C," && verdict != "P,")) return std::nullopt;
  return RecordedResult{.assignment = {.exponent = *exponent, .id = std::string(after(rest, ", AID: "))},
                        .isPrime = verdict == "P,"};
}

}  // namespace

bool RecordedResult::answers(const Assignment& asked) const {
  return asked.exponent == assignment.exponent && asked.type == assignment.type &&
         asked.factors == assignment.factors && !asked.id.empty() && isSameKey(asked.id, assignment.id);
}

std::optional<RecordedResult> parseResult(std::string_view line) {
  line = trimmed(line);
  std::optional<RecordedResult> result = line.starts_with('{') ? parseJson(line) : parseText(line);
  if (result) result->line = line;
  return result;
}

std::vector<RecordedResult> resultsIn(const fs::path& file, std::uint64_t exponent) {
  if (std::error_code ignored; fs::is_other(file, ignored)) return {};
  const std::string bytes = readFile(file, kLargestTextFile).value_or("");
  const std::string digits = exponent == 0 ? "" : std::to_string(exponent);
  std::vector<RecordedResult> results;
  LineReader reader(bytes, file.string(), kAnyLineLength);
  while (const auto line = reader.next()) {
    if (line->text.find(digits) == std::string::npos) continue;  // much quicker than parsing
    std::optional<RecordedResult> result = parseResult(line->text);
    if (result && (exponent == 0 || result->assignment.exponent == exponent))
      results.push_back(std::move(*result));
  }
  return results;
}

std::vector<RecordedResult> earlierResults(const fs::path& resultsFile, const Assignment& assignment) {
  const auto readable = [&](const fs::path& file) {
    try {
      return resultsIn(file, assignment.exponent);
    } catch (const InputError&) {
      return std::vector<RecordedResult>();
    }
  };
  std::set<fs::path> files;
  for (const fs::path& file : allResultsFiles(resultsFile)) files.insert({file, sentFileOf(file)});
  std::vector<RecordedResult> results;
  for (const fs::path& file : files) {
    for (RecordedResult& result : readable(file)) {
      if (result.assignment.type == assignment.type) results.push_back(std::move(result));
    }
  }
  return results;
}

}  // namespace culehmer
