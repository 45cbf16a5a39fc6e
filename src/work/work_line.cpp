#include "work/work_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/errors.h"
#include "common/text.h"
#include "work/work_fields.h"

namespace culehmer {
namespace {

bool isOtherWorkType(std::string_view keyword) {
  constexpr auto kTypes =
      std::to_array<std::string_view>({"pfactor", "pminus1", "pplus1", "factor", "ecm", "ecm2", "b1", "b2"});
  return std::ranges::find(kTypes, keyword) != kTypes.end();
}

// gpuowl's lines may start with bounds for P−1, as in B1=4000,B2=90000;
std::string_view withoutBounds(std::string_view text) {
  const std::string start = lowerCase(trimmed(text.substr(0, text.find('='))));
  const std::size_t end = text.find(';');
  return (start == "b1" || start == "b2") && end != std::string_view::npos ? trimmed(text.substr(end + 1))
                                                                           : text;
}

WorkLine parseWork(std::string_view text) {
  if (isDigits(text)) return parseLlFields(text);
  const std::size_t equals = text.find('=');
  const std::string_view keyword = trimmed(text.substr(0, equals));
  const std::string lower = lowerCase(keyword);
  if (isOtherWorkType(lower)) {
    return RefusedLine{.cause = fmt::format("{}= is not a primality test", keyword), .isMistake = false};
  }
  if (equals != std::string_view::npos) {
    const std::string_view fields = text.substr(equals + 1);
    if (lower == "test" || lower == "doublecheck" || lower == "advancedtest") return parseLlFields(fields);
    if (lower == "prp" || lower == "prpdc") return parsePrpFields(fields);
    if (lower == "cert") return parseCertFields(fields);
  }
  return RefusedLine{inQuotes(text) + " does not start with Test=, DoubleCheck=, PRP=, PRPDC= or Cert="};
}

WorkLine parseText(std::string_view line) {
  const std::string_view uncommented = withoutComment(line);
  if (uncommented.size() > kLongestLine && !uncommented.starts_with(';')) {
    return RefusedLine{fmt::format("it is longer than the limit of {} bytes", kLongestLine)};
  }
  const std::string plain = withPlainBlanks(uncommented.substr(0, kLongestLine));
  std::string_view text = withoutBounds(trimmed(plain));
  if (text.empty() || text.starts_with('[') || text.starts_with(';')) return NoWork{};
  text = trimmed(text.substr(0, std::min(text.find(" ;"), text.find("\t;"))));
  try {
    return parseWork(text);
  } catch (const InputError& error) {
    return RefusedLine{error.what()};
  }
}

}  // namespace

bool isSameKey(std::string_view one, std::string_view other) { return lowerCase(one) == lowerCase(other); }

LineShape shapeOf(std::string_view line) {
  constexpr auto kOurs =
      std::to_array<std::string_view>({"test", "doublecheck", "advancedtest", "prp", "prpdc", "cert"});
  const std::string plain = withPlainBlanks(withoutComment(line).substr(0, kLongestLine));
  const std::string_view text = trimmed(std::string_view(plain).substr(0, plain.find(';')));
  if (text.empty() || text.starts_with('[')) return LineShape::kNoWork;
  if (isDigits(text)) return LineShape::kNumber;
  const std::string keyword = lowerCase(trimmed(text.substr(0, text.find('='))));
  return isOtherWorkType(keyword) || std::ranges::count(kOurs, keyword) != 0 ? LineShape::kKeyword
                                                                             : LineShape::kStrange;
}

WorkLine parseWorkLine(const TextLine& line) {
  WorkLine work = parseText(line.text);
  if (auto* const refused = std::get_if<RefusedLine>(&work); refused != nullptr && refused->isMistake) {
    refused->cause += encodingAdvice(line);
  }
  return work;
}

}  // namespace culehmer
