#include "work/work_fields.h"

#include <fmt/format.h>

#include "common/errors.h"
#include "common/text.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

constexpr std::size_t kKeyDigits = 32;

bool isKey(const std::string& field) {
  return !field.empty() && field.find_first_not_of("0123456789abcdef") == std::string::npos &&
         (field.size() == kKeyDigits || !isDigits(field));
}

// A field of another length with a digit in it may be a mistyped exponent, or a key that has run into one.
void requireWholeKey(std::string_view key) {
  const bool hasDigits = key.find_first_of("0123456789") != std::string_view::npos;
  if (key.size() == kKeyDigits || (key.size() < kKeyDigits && !hasDigits)) return;
  throw InputError(fmt::format(
      "{} is neither a number nor an assignment key, which has {} characters and not {}{}", inQuotes(key),
      kKeyDigits, key.size(), key.size() > kKeyDigits ? "; is a comma missing?" : ""));
}

}  // namespace

Fields takeKeyAndLength(std::string_view text, std::string_view characters, Assignment& assignment) {
  Fields others;
  for (const std::string_view field : split(text, ',')) {
    const std::string lower = lowerCase(field);
    if (lower == "n/a" || lower.starts_with("ext=")) continue;  // the latter names Prime95's save files
    if (field.empty()) throw InputError("a field is empty");
    if (isKey(lower)) {
      if (!assignment.id.empty()) throw InputError("there are two assignment keys");
      requireWholeKey(field);
      assignment.id = field;
    } else if (lower.starts_with("fft2=") &&
               wholeNumber(lower.substr(lower.find('=') + 1)).value_or(0) % 1024 != 0) {
      continue;  // Prime95 has lengths that are no multiple of 1K, and we have none
    } else if (lower.starts_with("fft=") || lower.starts_with("fft2=")) {
      assignment.length = parseLength(field.substr(field.find('=') + 1));
      assignment.lengthIsAdvice = lower.starts_with("fft2=");  // as Prime95 adds it
    } else if (lower.ends_with('k') || lower.ends_with('m')) {
      assignment.length = parseLength(field);
    } else if (field.find_first_not_of(characters) != std::string_view::npos) {
      throw InputError(inQuotes(field) + " is not a number, an assignment key or an FFT length");
    } else {
      others.push_back(field);
    }
  }
  return others;
}

Fields positionalFields(std::string_view text, Assignment& assignment) {
  Fields fields = takeKeyAndLength(text, "0123456789+-.", assignment);
  if (!fields.empty() && fields.front() == "0") fields.erase(fields.begin());  // no key
  return fields;
}

std::optional<RefusedLine> refusalOfForm(const Fields& fields) {
  if (fields[0] == "1" && fields[1] == "2" && fields[3] == "-1") return std::nullopt;
  const std::string form = fmt::format("{},{},{},{}", fields[0], fields[1], fields[2], fields[3]);
  return RefusedLine{.cause = inQuotes(form) + " is not a Mersenne number, 1,2,p,-1", .isMistake = false};
}

Fields takeFactors(std::string_view& text) {
  const std::size_t quote = text.find('"');
  if (quote == std::string_view::npos) return {};
  const std::string_view list = text.substr(quote + 1);
  text = trimmed(text.substr(0, quote));
  if (!text.ends_with(',') || !list.ends_with('"')) {
    throw InputError(R"(the known factors come last, as in ,"23,89")");
  }
  text.remove_suffix(1);
  return list.size() == 1 ? Fields() : split(list.substr(0, list.size() - 1), ',');
}

}  // namespace culehmer
