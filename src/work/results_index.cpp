#include "work/results_index.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "common/identity.h"
#include "common/io/disk.h"
#include "common/text.h"
#include "work/folder_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// Some programs put their numbers in quotes.
std::string textOf(const nlohmann::json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::optional<RecordedResult> parseJson(std::string_view line) {
  auto json = nlohmann::json::parse(line, nullptr, false);
  if (!json.is_object()) return std::nullopt;
  const auto exponent = wholeNumber(textOf(json["exponent"]));
  const std::set<std::string> verdicts = {"C", "P", "F", "NF"};
  const bool hasFinding = verdicts.contains(textOf(json["status"])) || json.contains("sha3-hash");
  if (!exponent || !hasFinding || !json.contains("worktype")) return std::nullopt;
  RecordedResult result{.assignment = {.exponent = *exponent, .worktype = textOf(json["worktype"])},
                        .isPrime = json["status"] == "P",
                        .hasFactor = json["status"] == "F"};
  if (json["aid"].is_string()) result.assignment.id = textOf(json["aid"]);
  if (json["proof"].contains("md5")) result.proofMd5 = textOf(json["proof"]["md5"]);
  for (const auto& entry : json["known-factors"]) {  // a list, or one string with commas
    const std::string factors = textOf(entry);
    for (const std::string_view factor : split(factors, ',')) result.assignment.factors.emplace_back(factor);
  }
  return result;
}

// [UID: user/computer, ]M<p><verdict> ...[AID: key], where CUDALucas has "M( " for the M.
std::optional<RecordedResult> parseText(std::string_view line, const TextVerdicts& verdicts) {
  constexpr std::string_view kKeyMark = "AID: ";
  if (line.starts_with("UID: ")) line.remove_prefix(line.rfind(", M") + 2);
  if (!line.starts_with('M')) return std::nullopt;
  line.remove_prefix(line.starts_with("M( ") ? 3 : 1);
  const std::size_t end = std::min(line.find(' '), line.size());
  const auto exponent = wholeNumber(line.substr(0, end));
  const std::size_t key = line.find(kKeyMark);
  const std::string id(key == std::string_view::npos ? "" : line.substr(key + kKeyMark.size()));
  for (const auto& [words, worktype, isPrime] : verdicts) {
    if (exponent && line.substr(end).starts_with(words))
      return RecordedResult{{.exponent = *exponent, .id = id, .worktype = std::string(worktype)}, isPrime};
  }
  return std::nullopt;
}

}  // namespace

std::optional<RecordedResult> parseResult(std::string_view line, const TextVerdicts& verdicts) {
  const std::string plain(trimmed(withPlainBlanks(line)));
  std::optional<RecordedResult> result =
      plain.starts_with('{') ? parseJson(plain) : parseText(plain, verdicts);
  if (result) result->line = plain;
  return result;
}

bool EarlierResults::hasLine(std::string_view line) const {
  return std::ranges::count(results, trimmed(withPlainBlanks(line)), &RecordedResult::line) != 0;
}

bool EarlierResults::hasPrime(std::string_view worktype) const {
  return std::ranges::any_of(results, [&](const RecordedResult& result) {
    const bool sharesOurSaves = result.line.find(kProgramName) != std::string::npos ||
                                result.line.find("CUDALucas") != std::string::npos;
    return result.isPrime && result.assignment.worktype == worktype && sharesOurSaves;
  });
}

std::string EarlierResults::fileWith(std::string_view worktype) const {
  for (const RecordedResult& result : results) {
    if (result.assignment.worktype == worktype) return result.file.string();
  }
  return unreadable.empty() ? "" : unreadable.front().string();
}

// The files of sent results come last, so that a line which moves there meanwhile is not missed.
void ResultsIndex::update() {
  std::map<fs::path, File> before = std::exchange(files_, {});
  unreadable_.clear();
  for (const bool isSent : {false, true}) {
    for (const fs::path& name : isSent ? allSentFiles(resultsFile_) : allResultsFiles(resultsFile_)) {
      File& file = files_.try_emplace(name, std::move(before[name])).first->second;
      try {
        file.read(name, verdicts_);
      } catch (const InputError& error) {
        unreadable_[name] = error.what();
      }
      file.isSent = isSent;
    }
  }
}

EarlierResults ResultsIndex::of(std::uint64_t exponent) const {
  EarlierResults earlier;
  for (const auto& [file, cause] : unreadable_) earlier.unreadable.push_back(file);
  for (const auto& [name, file] : files_) {
    const auto end = file.places.lower_bound({exponent + 1, ""});
    for (auto place = file.places.lower_bound({exponent, ""}); place != end; ++place)
      earlier.results.push_back(file.results[place->second]);
  }
  return earlier;
}

bool ResultsIndex::answers(const Assignment& asked) const {
  if (asked.id.empty()) return false;
  for (const auto& [name, file] : files_) {
    for (auto [place, end] = file.places.equal_range({asked.exponent, lowerCase(asked.id)}); place != end;
         ++place) {
      const RecordedResult& result = file.results[place->second];
      const Assignment& done = result.assignment;
      if ((result.hasFactor || done.worktype == asked.worktype) && done.factors == asked.factors) return true;
    }
  }
  return false;
}

std::vector<RecordedResult> ResultsIndex::unsent(const std::vector<RecordedResult>& pending) const {
  std::set<std::string_view> seen;
  std::vector<RecordedResult> found;
  const auto add = [&](const std::vector<RecordedResult>& results, bool isSent) {
    for (const RecordedResult& result : results) {
      if (seen.insert(result.line).second && !isSent) found.push_back(result);
    }
  };
  for (const bool isSent : {true, false}) {
    for (const auto& [name, file] : files_) {
      if (file.isSent == isSent) add(file.results, isSent);
    }
  }
  add(pending, false);
  return found;
}

void ResultsIndex::File::read(const fs::path& name, const TextVerdicts& verdicts) {
  if (std::error_code ignored; fs::is_other(name, ignored)) return;  // a terminal or a pipe keeps nothing
  std::string now = readFile(name, kLargestTextFile).value_or("");
  if (now == bytes) return;
  if (!bytes.ends_with('\n') || !now.starts_with(bytes)) *this = {};
  for (LineReader reader(now, name.string()); const auto line = reader.next();) {
    std::optional<RecordedResult> result =
        line->offset < bytes.size() ? std::nullopt : parseResult(line->text, verdicts);
    if (!result) continue;
    result->file = name;
    places.emplace(std::pair(result->assignment.exponent, lowerCase(result->assignment.id)), results.size());
    results.push_back(std::move(*result));
  }
  bytes = std::move(now);
}

}  // namespace culehmer
