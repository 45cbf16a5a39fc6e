#include "work/work_fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "common/errors.h"
#include "common/words.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::size_t kKeyDigits = 32;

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

// Puts the key and the FFT length in `assignment`, wherever they stand, and returns the other fields.
Fields withoutKeyAndLength(std::string_view text, Assignment& assignment) {
  Fields others;
  for (const std::string_view field : split(text, ',')) {
    const std::string lower = lowerCase(field);
    if (lower == "n/a") continue;
    if (field.empty()) throw InputError("a field is empty");
    if (isKey(lower)) {
      if (!assignment.id.empty()) throw InputError("there are two assignment keys");
      assignment.id = field;
    } else if (lower.starts_with("fft=") || lower.starts_with("fft2=")) {
      assignment.length = parseLength(field.substr(field.find('=') + 1));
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
  for (const std::string_view number : numbers) requireNumber(number, "0123456789");
  assignment.exponent = parseExponent(exponentAmong(numbers));
  return assignment;
}

WorkLine parsePrpFields(std::string_view text) {
  Assignment assignment{.type = WorkType::kPrp};
  const Fields factors = takeFactors(text);
  const Fields fields = positionalFields(text, assignment);
  if (fields.size() != 4 && fields.size() != 6 && fields.size() != 8) {
    throw InputError(R"(expected PRP=[key,]1,2,p,-1[,bits,saved[,base,type]][,"factors"])");
  }
  if (const auto refusal = refusalOfForm(fields)) return *refusal;
  if (fields.size() == 8) {
    if (const auto refusal = refusalOfMethod(fields[6], fields[7], !factors.empty())) return *refusal;
  }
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
