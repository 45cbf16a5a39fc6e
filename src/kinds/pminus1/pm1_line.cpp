#include "kinds/pminus1/pm1_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/errors.h"
#include "common/text.h"
#include "kinds/pminus1/bounds.h"
#include "math/numbers.h"
#include "work/work_fields.h"

namespace culehmer {
namespace {

constexpr double kMostTrialBits = 200;
constexpr double kMostTestsSaved = 100;

// As 1000000 or 1e6.
std::uint64_t parseBound(std::string_view text, std::string_view name, std::uint64_t least,
                         std::uint64_t most) {
  const double bound = realNumber(text).value_or(-1);
  if (bound < static_cast<double>(least) || bound > static_cast<double>(most) || bound != std::floor(bound)) {
    throw InputError(
        fmt::format("{} must be a whole number from {} to {}, not {}", name, least, most, inQuotes(text)));
  }
  return static_cast<std::uint64_t>(bound);
}

std::uint64_t parseB1(std::string_view text) { return parseBound(text, "B1", kLeastB1, kLargestB1); }

double parseTrialBits(std::string_view text) {
  const double bits = realNumber(text).value_or(-1);
  if (bits >= 0 && bits <= kMostTrialBits) return bits;
  throw InputError(fmt::format("the bits of trial factoring must be from 0 to {}, not {}", kMostTrialBits,
                               inQuotes(text)));
}

// B1=n, B2=n or both.
void readBounds(std::string_view text, Factoring& factoring) {
  if (text.empty()) return;
  for (const std::string_view field : split(text, ',')) {
    const Fields sides = split(field, '=');
    const std::string name = sides.size() == 2 ? lowerCase(sides[0]) : "";
    if (name == "b1" && factoring.b1 == 0) {
      factoring.b1 = parseB1(sides[1]);
    } else if (name == "b2" && factoring.b2 == 0) {
      factoring.b2 = parseBound(sides[1], "B2", kLeastB1, kLargestB2);
    } else {
      throw InputError(fmt::format("expected bounds such as B1=1000000,B2=30000000, not {}", inQuotes(text)));
    }
  }
  if (factoring.b2 != 0 && factoring.b2 < factoring.b1) {
    throw InputError(fmt::format("B2 = {} is below B1 = {}; for stage 1 alone, make them equal", factoring.b2,
                                 factoring.b1));
  }
}

// The key and the FFT length can only come before the end of k,b,n,c, since 1e6 or 1M after it would pass for
// one of them.
Fields factoringFields(std::string_view text, Assignment& assignment) {
  constexpr std::size_t kMostBeforeBounds = 10;
  const Fields all = split(text, ',');
  for (std::size_t count = 4; count < std::min(all.size(), kMostBeforeBounds); ++count) {
    Assignment read = assignment;
    Fields fields =
        positionalFields(text.substr(0, all[count - 1].data() + all[count - 1].size() - text.data()), read);
    if (fields.size() < 4) continue;
    assignment = read;
    fields.insert(fields.end(), all.begin() + static_cast<std::ptrdiff_t>(count), all.end());
    return fields;
  }
  return positionalFields(text, assignment);
}

// After k,b,n,c: bits,saved.
void readStakes(const Fields& fields, Factoring& factoring) {
  factoring.trialBits = parseTrialBits(fields[4]);
  const double saved = realNumber(fields[5]).value_or(-1);
  if (saved < 0)
    throw InputError("the tests that a factor saves must be a number, not " + inQuotes(fields[5]));
  factoring.testsSaved = std::min(saved, kMostTestsSaved);
}

// After k,b,n,c: B1,B2[,bits[,start]]. Stage 2 covers the primes below its start too, or its result would not
// be true.
void readGivenBounds(const Fields& fields, Factoring& factoring) {
  constexpr std::uint64_t kUsualRatio = 100;  // Prime95's, for a B2 of 0
  factoring.b1 = parseB1(fields[4]);
  const std::uint64_t b2 = parseBound(fields[5], "B2", 0, kLargestB2);
  factoring.b2 = b2 == 0 ? kUsualRatio * factoring.b1 : std::max(b2, factoring.b1);
  if (fields.size() > 6) factoring.trialBits = parseTrialBits(fields[6]);
  if (fields.size() > 7) parseBound(fields[7], "the start of stage 2", 0, kLargestB2);
}

Fields fieldsOfChosenBounds(Fields fields) {
  if (fields.size() == 3)  // Prime95's old form, whose last field says whether it is for a double check
    fields = {"1", "2", fields[0], "-1", fields[1], fields[2] == "0" ? "2" : "1"};
  if (fields.size() != 6) throw InputError(R"(expected Pfactor=[key,]1,2,p,-1,bits,saved[,"factors"])");
  return fields;
}

}  // namespace

WorkLine readFactoringLine(const LineParts& line, Assignment assignment) {
  Factoring& factoring = assignment.factoring;
  std::string_view text = line.fields;
  const Fields factors = takeFactors(text);
  Fields fields = factoringFields(text, assignment);
  if (line.keyword.empty()) fields = {"1", "2", fields.at(0), "-1"};
  if (line.keyword == kChosenBoundsKeyword) fields = fieldsOfChosenBounds(fields);
  if (line.keyword == kGivenBoundsKeyword) {
    if (fields.size() < 6 || fields.size() > 8)
      throw InputError(R"(expected Pminus1=[key,]1,2,p,-1,B1,B2[,bits[,start]][,"factors"])");
    if (!line.bounds.empty()) throw InputError("the bounds are given twice, before Pminus1= and after it");
  }
  if (const auto refusal = refusalOfForm(fields)) return *refusal;
  assignment.exponent = parseExponent(fields[2]);
  if (assignment.exponent == 2) throw InputError("M2 is 3, which P-1 in base 3 cannot judge");
  assignment.factors = parseFactors(factors, assignment.exponent);
  readBounds(line.bounds, factoring);
  if (line.keyword == kChosenBoundsKeyword) readStakes(fields, factoring);
  if (line.keyword == kGivenBoundsKeyword) readGivenBounds(fields, factoring);
  // With other bounds it is other work.
  if (factoring.b1 != 0) assignment.parameters["b1"] = factoring.b1;
  if (factoring.b2 != 0) assignment.parameters["b2"] = factoring.b2;
  return assignment;
}

void askForFactoringFirst(const LineParts& line, std::string_view bits, std::string_view testsSaved,
                          Assignment& assignment) {
  assignment.hasPrelude = true;
  if (const auto number = realNumber(bits); number && *number <= kMostTrialBits)
    assignment.factoring.trialBits = number;
  assignment.factoring.testsSaved = std::min(realNumber(testsSaved).value_or(1), kMostTestsSaved);
  readBounds(line.bounds, assignment.factoring);
}

}  // namespace culehmer
