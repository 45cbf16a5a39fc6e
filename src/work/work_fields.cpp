#include "work/work_fields.h"

#include <fmt/format.h>

#include <optional>
#include <vector>

#include "common/errors.h"
#include "common/text.h"
#include "math/numbers.h"
#include "work/ll_numbers.h"

namespace culehmer {
namespace {

using Fields = std::vector<std::string_view>;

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

// Puts the key and the FFT length in `assignment`, wherever they stand, and returns the other fields.
Fields withoutKeyAndLength(std::string_view text, Assignment& assignment) {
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
    } else {
      others.push_back(field);
    }
  }
  return others;
}

void requireNumber(std::string_view field, std::string_view characters) {
  if (field.find_first_not_of(characters) != std::string_view::npos) {
    throw InputError(inQuotes(field) + " is not a number, an assignment key or an FFT length");
  }
}

// k,b,n,c, which stand for k · b^n + c, and what follows them.
Fields positionalFields(std::string_view text, Assignment& assignment) {
  Fields fields = withoutKeyAndLength(text, assignment);
  if (!fields.empty() && fields.front() == "0") fields.erase(fields.begin());  // no key
  for (const std::string_view field : fields) requireNumber(field, "0123456789+-.");
  return fields;
}

RefusedLine forAnotherProgram(std::string cause) { return {.cause = std::move(cause), .isMistake = false}; }

std::optional<RefusedLine> refusalOfForm(const Fields& fields) {
  if (fields[0] == "1" && fields[1] == "2" && fields[3] == "-1") return std::nullopt;
  return forAnotherProgram(inQuotes(fmt::format("{},{},{},{}", fields[0], fields[1], fields[2], fields[3])) +
                           " is not a Mersenne number, 1,2,p,-1");
}

// Without known factors, type 5 is the same as type 1. A 0 asks for the usual.
std::optional<RefusedLine> refusalOfMethod(std::string_view base, std::string_view type, bool hasFactors) {
  if (base != "3" && base != "0") {
    return forAnotherProgram(fmt::format("the PRP base is {}, and only 3 is supported", inQuotes(base)));
  }
  if (type == "5" || type == "0" || (type == "1" && !hasFactors)) return std::nullopt;
  return forAnotherProgram(fmt::format("the residue type is {}, and only {} is supported", inQuotes(type),
                                       hasFactors ? "5, with known factors," : "1"));
}

// Takes the quoted list, and the comma before it, off the end of `text`.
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

}  // namespace

Assignment parseLlFields(std::string_view text) {
  Assignment assignment;
  const Fields numbers = withoutKeyAndLength(text, assignment);
  for (const std::string_view number : numbers) requireNumber(number, "0123456789.");
  const LlNumbers read = readLlNumbers(numbers);
  assignment.exponent = read.exponent;
  assignment.lacksPMinus1 = read.lacksPMinus1;
  return assignment;
}

WorkLine parsePrpFields(std::string_view text) {
  Assignment assignment{.type = WorkType::kPrp};
  const Fields factors = takeFactors(text);
  Fields fields = positionalFields(text, assignment);
  if (fields.size() == 1) fields = {"1", "2", fields.front(), "-1"};  // gpuowl's short form
  if (fields.size() < 4 || fields.size() > 8) {
    throw InputError(R"(expected PRP=[key,]1,2,p,-1[,bits,saved[,base,type]][,"factors"])");
  }
  if (const auto refusal = refusalOfForm(fields)) return *refusal;
  fields.resize(8, "0");  // what is left out is the usual
  if (const auto refusal = refusalOfMethod(fields[6], fields[7], !factors.empty())) return *refusal;
  assignment.lacksPMinus1 = fields[5].find_first_of("123456789") != std::string_view::npos;
  assignment.exponent = parseExponent(fields[2]);
  requirePrpExponent(assignment.exponent);
  assignment.factors = parseFactors(factors, assignment.exponent);
  return assignment;
}

WorkLine parseCertFields(std::string_view text) {
  Assignment assignment{.type = WorkType::kCert};
  const Fields fields = positionalFields(text, assignment);
  if (fields.size() != 5) throw InputError("expected Cert=[key,]1,2,p,-1,squarings");
  if (const auto refusal = refusalOfForm(fields)) return *refusal;
  assignment.exponent = parseExponent(fields[2]);
  assignment.squarings = parseNumber(fields[4], 1, kLargestExponent);
  return assignment;
}

}  // namespace culehmer
