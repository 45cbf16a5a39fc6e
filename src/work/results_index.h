// Every result in the current folder, sent or not, ours or another program's.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "work/work_line.h"

namespace culehmer {

struct RecordedResult {
  Assignment assignment;  // as far as a result says: the exponent, key, worktype and known factors
  bool isPrime = false;
  bool hasFactor = false;
  std::string proofMd5{};
  std::string line{};
  std::filesystem::path file{};
};

// What follows the exponent in a result that is not JSON.
struct TextVerdict {
  std::string_view words;
  std::string_view worktype;
  bool isPrime = false;
};
using TextVerdicts = std::vector<TextVerdict>;

// Nothing for any other line, such as a comment, a date or an interim residue.
std::optional<RecordedResult> parseResult(std::string_view line, const TextVerdicts& verdicts);

// What is known of one exponent.
struct EarlierResults {
  [[nodiscard]] bool hasLine(std::string_view line) const;

  // Only of a program whose saves have the names that ours do.
  [[nodiscard]] bool hasPrime(std::string_view worktype) const;

  // The name of a file that has such a result, or may have. Else empty.
  [[nodiscard]] std::string fileWith(std::string_view worktype) const;

  std::vector<RecordedResult> results;
  std::vector<std::filesystem::path> unreadable{};  // files that may have more
};

class ResultsIndex {
 public:
  // `resultsFile` is the one that the settings name. Nothing is read before `update`.
  ResultsIndex(std::filesystem::path resultsFile, TextVerdicts verdicts)
      : resultsFile_(std::move(resultsFile)), verdicts_(std::move(verdicts)) {}

  // Parses only what is new.
  void update();

  [[nodiscard]] EarlierResults of(std::uint64_t exponent) const;

  // Whether it has the result of that very assignment, which only a key can show. A factor ends
  // all the work under its key.
  [[nodiscard]] bool answers(const Assignment& asked) const;

  // The files that could not be read, and the causes.
  [[nodiscard]] const std::map<std::filesystem::path, std::string>& unreadable() const { return unreadable_; }

  // Those whose lines no file of sent results has, each once, and then the `pending` ones that are new.
  [[nodiscard]] std::vector<RecordedResult> unsent(const std::vector<RecordedResult>& pending) const;

 private:
  struct File {
    void read(const std::filesystem::path& name, const TextVerdicts& verdicts);

    std::string bytes;
    std::vector<RecordedResult> results;
    std::multimap<std::pair<std::uint64_t, std::string>, std::size_t> places;  // by exponent and key
    bool isSent = false;
  };

  std::filesystem::path resultsFile_;
  TextVerdicts verdicts_;
  std::map<std::filesystem::path, File> files_;
  std::map<std::filesystem::path, std::string> unreadable_;
};

}  // namespace culehmer
