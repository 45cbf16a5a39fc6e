#include "work/work_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/errors.h"
#include "common/io/text_file.h"
#include "common/words.h"
#include "work/work_fields.h"

namespace culehmer {
namespace {

bool isOtherWorkType(std::string_view keyword) {
  constexpr auto kTypes =
      std::to_array<std::string_view>({"pfactor", "pminus1", "pplus1", "factor", "ecm", "ecm2", "b1", "b2"});
  return std::ranges::find(kTypes, keyword) != kTypes.end();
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
    return RefusedLine{.cause = fmt::format("{}= is not a primality test", keyword), .isMistake = false};
  }
  try {
    if (equals != std::string_view::npos) {
      const std::string_view fields = text.substr(equals + 1);
      if (lower == "test" || lower == "doublecheck") return parseLlFields(fields);
      if (lower == "prp" || lower == "prpdc") return parsePrpFields(fields);
      if (lower == "cert") return parseCertFields(fields);
    }
    return RefusedLine{inQuotes(text) + " does not start with Test=, DoubleCheck=, PRP=, PRPDC= or Cert="};
  } catch (const InputError& error) {
    return RefusedLine{error.what()};
  }
}

}  // namespace culehmer
