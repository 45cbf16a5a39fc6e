// Which number of a Test= or DoubleCheck= line is the exponent.
#include <fmt/format.h>
#include <gmpxx.h>

#include <algorithm>
#include <string>

#include "common/errors.h"
#include "common/text.h"
#include "kinds/ll/ll_kind.h"
#include "kinds/pminus1/pm1_line.h"
#include "math/numbers.h"
#include "work/work_fields.h"

namespace culehmer {
namespace {

// Prime95 may write the bits with a fraction.
bool isLarge(std::string_view number) { return number.substr(0, number.find('.')).size() > 2; }

bool isFlag(std::string_view number) { return number == "0" || number == "1"; }

std::string_view exponentAmong(const Fields& numbers) {
  const auto large = std::ranges::find_if(numbers, isLarge);
  if (large == numbers.end()) return numbers.front();
  if (const auto second = std::find_if(large + 1, numbers.end(), isLarge); second != numbers.end()) {
    throw InputError(
        fmt::format("both {} and {} look like the exponent", inQuotes(*large), inQuotes(*second)));
  }
  if (large != numbers.begin() && large->size() == 3) throw InputError("write the exponent without commas");
  return *large;
}

// For a line whose only other number is a flag, so that the bits are missing.
void refuseIfBitsMayBeInside(std::uint64_t exponent) {
  constexpr std::uint64_t kFewestBits = 40;  // no assignment comes with less trial factoring
  const std::uint64_t bits = exponent % 100;
  const std::uint64_t rest = exponent / 100;
  if (bits < kFewestBits) return;
  if (rest == 0) {
    throw InputError(
        fmt::format("the exponent seems to be missing, since {0} may be the bits of trial factoring; for "
                    "M{0}, write Test={0}",
                    exponent));
  }
  if (rest >= 100 && mpz_probab_prime_p(mpz_class(std::to_string(rest)).get_mpz_t(), 1) != 0) {
    throw InputError(
        fmt::format("a comma may be missing, since {0} could be {1},{2}; for M{0}, write Test={0}", exponent,
                    rest, bits));
  }
}

}  // namespace

void readLlFields(const LineParts& line, Assignment& assignment) {
  Fields numbers = takeKeyAndLength(line.fields, "0123456789.", assignment);
  numbers.erase(numbers.begin(),
                std::ranges::find_if(numbers, [](auto number) { return number != "0"; }));  // no key
  if (numbers.empty()) throw InputError("there is no exponent");
  const std::string_view exponent = exponentAmong(numbers);
  if (numbers.size() - std::ranges::count(numbers, "0") > 3) {
    throw InputError("there are too many numbers: expected the exponent, the bits and the P-1 flag");
  }
  assignment.exponent = parseExponent(exponent);
  if (numbers.size() == 3 && numbers.back() == "0") {
    // Without a double check so far, a factor saves that too.
    askForFactoringFirst(line, numbers[numbers[0] == exponent ? 1 : 0],
                         line.keyword == "DoubleCheck" ? "1" : "2", assignment);
  }
  if (numbers.size() == 2 && isFlag(numbers.back())) refuseIfBitsMayBeInside(assignment.exponent);
}

}  // namespace culehmer
