#include "cufftbench/choice/tuning_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iterator>
#include <sstream>
#include <tuple>
#include <utility>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

constexpr std::string_view kFirstLine = "cuLehmer tuning 1";
constexpr std::uint64_t kLargestFile = std::uint64_t{1} << 20;
constexpr std::uint64_t kMostNanoseconds = 1'000'000'000'000;

std::vector<std::string> wordsOf(std::string_view line) {
  std::istringstream stream{lowerCase(withoutComment(withPlainBlanks(line)))};
  return {std::istream_iterator<std::string>(stream), {}};
}

Rating parseRating(std::span<const std::string> words, const Families& families) {
  if (words.size() != 5)
    throw InputError("expected an engine, a length, an exponent, nanoseconds and a variant");
  return {.choice = choiceNamed(families, words[0], parseLength(words[1]), words[4]),
          .largestExponent = parseNumber(words[2], 0, UINT64_MAX),
          .microseconds = static_cast<double>(parseNumber(words[3], 1, kMostNanoseconds)) / 1000};
}

}  // namespace

std::string cardFileName(std::string_view card, std::string_view ending) {
  std::string name(card);
  const auto unfit = [](unsigned char c) {
    return c >= 128 || (std::isalnum(c) == 0 && c != ' ' && c != '-');
  };
  std::ranges::replace_if(name, unfit, '_');
  return fmt::format("{} {}", name, ending);
}

std::vector<Rating> parseTuning(std::string_view bytes, const std::string& name, const Families& families) {
  std::vector<Rating> ratings;
  bool begun = false;
  LineReader reader(bytes, name);
  while (const auto line = reader.next()) {
    const std::vector<std::string> words = wordsOf(line->text);
    if (words.empty()) continue;
    try {
      if (begun) {
        ratings.push_back(parseRating(words, families));
      } else if (words != wordsOf(kFirstLine)) {
        throw InputError(fmt::format("expected \"{}\"; this may be a later release's format", kFirstLine));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}, line {}: {}", name, line->number, error.what()));
    }
    begun = true;
  }
  return ratings;
}

std::string formatTuning(std::span<const Rating> ratings) {
  std::string text =
      fmt::format("{}\n# engine, length, largest exponent, nanoseconds an iteration, variant\n", kFirstLine);
  for (const auto& [choice, largestExponent, microseconds] : ratings) {
    text += fmt::format("{} {:>7} {:>11} {:>10} {}\n", choice.family->name(), lengthName(choice.length),
                        largestExponent, std::max(1LL, std::llround(microseconds * 1000)), choice.variant);
  }
  return text;
}

TuningFile::TuningFile(const std::filesystem::path& folder, std::string_view card, Families families)
    : path_(folder / cardFileName(card, "tuning.txt")), families_(std::move(families)) {}

std::vector<Rating> TuningFile::read(const Warn& warn) const {
  try {
    return parseTuning(readFile(path_, kLargestFile).value_or(""), path_.string(), families_);
  } catch (const InputError& error) {
    warn(fmt::format("{}. The file is not used; -cufftbench writes a new one.", error.what()));
    return {};
  }
}

void TuningFile::update(std::span<const Rating> fresh, const std::filesystem::path& oldName,
                        const Warn& warn) const {
  std::vector<Rating> ratings = read(warn);
  replaceRatings(ratings, fresh);
  std::ranges::sort(ratings, {}, [&](const Rating& r) {
    return std::tuple(r.choice.length, std::ranges::find(families_, r.choice.family));
  });
  replaceFile(path_, formatTuning(ratings), oldName);
}

}  // namespace culehmer
