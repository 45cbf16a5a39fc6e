#include "work/work_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/errors.h"
#include "common/text.h"

namespace culehmer {
namespace {

bool isOtherWorkType(std::string_view keyword) {
  constexpr auto kTypes = std::to_array<std::string_view>({"pplus1", "factor", "ecm", "ecm2", "b1", "b2"});
  return std::ranges::find(kTypes, lowerCase(keyword)) != kTypes.end();
}

struct WorkText {
  std::string bounds{};
  std::string work{};  // empty if the line has none
};

// gpuowl's lines may start with bounds for P−1, as in B1=4000,B2=90000;
WorkText textOf(const TextLine& line) {
  const std::string plain = withPlainBlanks(withoutComment(line.text).substr(0, kLongestLine));
  std::string_view text = trimmed(plain);
  std::string_view bounds;
  const std::string start = lowerCase(trimmed(text.substr(0, text.find('='))));
  if (const std::size_t end = text.find(';');
      (start == "b1" || start == "b2") && end != std::string_view::npos) {
    bounds = text.substr(0, end);
    text = trimmed(text.substr(end + 1));
  }
  if (text.starts_with('[') || text.starts_with(';')) return {};
  return {std::string(bounds),
          std::string(trimmed(text.substr(0, std::min(text.find(" ;"), text.find("\t;")))))};
}

std::string_view keywordOf(std::string_view work) { return trimmed(work.substr(0, work.find('='))); }

const LineForm* formOf(std::string_view work, const Grammar& grammar) {
  const std::string keyword = lowerCase(keywordOf(work));
  const auto form = std::ranges::find_if(
      grammar, [&](const LineForm& each) { return isDigits(work) || lowerCase(each.keyword) == keyword; });
  return form == grammar.end() ? nullptr : &*form;
}

WorkLine parseWork(std::string_view work, std::string_view bounds, const Grammar& grammar) {
  if (const LineForm* form = formOf(work, grammar))
    return form->parse({work.substr(work.find('=') + 1), form->keyword, bounds});
  if (isOtherWorkType(keywordOf(work))) {
    return RefusedLine{.cause = fmt::format("{}= is not a primality test", keywordOf(work)),
                       .isMistake = false};
  }
  std::string keywords;
  for (const LineForm& form : grammar)
    keywords += fmt::format("{}{}=", keywords.empty() ? "" : ", ", form.keyword);
  throw InputError(fmt::format("{} does not start with {}", inQuotes(work), keywords));
}

}  // namespace

bool isSameKey(std::string_view one, std::string_view other) { return lowerCase(one) == lowerCase(other); }

bool isSameWork(const Assignment& one, const Assignment& other) {
  return one.exponent == other.exponent && one.worktype == other.worktype && one.factors == other.factors &&
         one.parameters == other.parameters;
}

bool asksFor(const Assignment& line, const Assignment& assignment) {
  return isSameWork(line, assignment) && (assignment.id.empty() || isSameKey(line.id, assignment.id));
}

WorkLine parseWorkLine(const TextLine& line, const Grammar& grammar) try {
  const auto [bounds, work] = textOf(line);
  if (work.empty()) return NoWork{};
  if (withoutComment(line.text).size() > kLongestLine)
    throw InputError(fmt::format("it is longer than the limit of {} bytes", kLongestLine));
  return parseWork(work, bounds, grammar);
} catch (const InputError& mistake) {
  return RefusedLine{mistake.what() + encodingAdvice(line)};
}

int priorityOf(const TextLine& line, const Grammar& grammar) {
  const LineForm* const form = formOf(textOf(line).work, grammar);
  return form != nullptr ? form->priority : 0;
}

LineShape shapeOf(const TextLine& line, const Grammar& grammar) {
  const std::string work = textOf(line).work;
  if (work.empty()) return LineShape::kNoWork;
  if (isDigits(work)) return LineShape::kNumber;
  const bool isKnown = formOf(work, grammar) != nullptr || isOtherWorkType(keywordOf(work));
  return isKnown ? LineShape::kKeyword : LineShape::kStrange;
}

}  // namespace culehmer
