#include "files/work_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "common/errors.h"
#include "common/words.h"
#include "files/numbers.h"
#include "files/text_file.h"

namespace culehmer {
namespace {

constexpr std::size_t kKeyDigits = 32;

bool isOtherWorkType(std::string_view keyword) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"prp", "prpdc", "cert", "pfactor", "pminus1", "pplus1", "factor", "ecm", "ecm2", "b1", "b2"});
  return std::ranges::find(kTypes, keyword) != kTypes.end();
}

bool isKey(const std::string& field) {
  return !field.empty() && field.find_first_not_of("0123456789abcdef") == std::string::npos &&
         (field.size() == kKeyDigits || !isDigits(field));
}

// CUDALucas takes the fields in any order. Beside the exponent, the numbers can be a key of 0, the bits of
// trial factoring and the P−1 flag, all under 100.
std::string_view exponentAmong(std::vector<std::string_view> numbers) {
  std::erase(numbers, "0");
  if (numbers.empty()) throw InputError("there is no exponent");
  const auto isLarge = [](std::string_view number) { return number.size() > 2; };
  const auto large = std::ranges::find_if(numbers, isLarge);
  if (large == numbers.end()) return numbers.front();
  if (const auto second = std::find_if(large + 1, numbers.end(), isLarge); second != numbers.end()) {
    throw InputError(
        fmt::format("both {} and {} look like the exponent", inQuotes(*large), inQuotes(*second)));
  }
  if (large != numbers.begin() && large->size() == 3) throw InputError("write the exponent without commas");
  return *large;
}

Assignment parseFields(std::string_view fields) {
  Assignment assignment;
  std::vector<std::string_view> numbers;
  for (const std::string_view field : split(fields, ',')) {
    const std::string lower = lowerCase(field);
    if (lower == "n/a") continue;
    if (field.empty()) throw InputError("a field is empty");
    if (isKey(lower)) {
      if (!assignment.id.empty()) throw InputError("there are two assignment keys");
      assignment.id = field;
    } else if (isDigits(field)) {
      numbers.push_back(field);
    } else if (lower.starts_with("fft=") || lower.starts_with("fft2=")) {
      assignment.length = parseLength(field.substr(field.find('=') + 1));
    } else if (lower.ends_with('k') || lower.ends_with('m')) {
      assignment.length = parseLength(field);
    } else {
      throw InputError(inQuotes(field) + " is not a number, an assignment key or an FFT length");
    }
  }
  assignment.exponent = parseExponent(exponentAmong(numbers));
  return assignment;
}

}  // namespace

WorkLine parseWorkLine(std::string_view line) {
  const std::string plain = withPlainBlanks(line);
  const std::string_view text = withoutComment(plain);
  if (text.empty() || text.starts_with('[') || text.starts_with(';')) return NoWork{};
  if (text.find('\0') != std::string_view::npos) {
    return RefusedLine{"it has zero bytes, as when UTF-16 is added to a file in another encoding"};
  }

  const std::size_t equals = text.find('=');
  const std::string_view keyword = trimmed(text.substr(0, equals));
  const std::string lower = lowerCase(keyword);
  if (isOtherWorkType(lower)) {
    return RefusedLine{.cause = fmt::format("{}= is not Lucas-Lehmer work", keyword), .isMistake = false};
  }
  if (equals == std::string_view::npos || (lower != "test" && lower != "doublecheck")) {
    return RefusedLine{inQuotes(text) + " does not start with Test= or DoubleCheck="};
  }
  try {
    return parseFields(text.substr(equals + 1));
  } catch (const InputError& error) {
    return RefusedLine{error.what()};
  }
}

}  // namespace culehmer
