// One line of a work file.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/io/text_file.h"

namespace culehmer {

// What a line says about P−1.
struct Factoring {
  std::optional<double> trialBits{};   // there is no factor under 2^trialBits
  std::optional<double> testsSaved{};  // by a factor
  std::uint64_t b1 = 0;                // 0 leaves a bound to the program
  std::uint64_t b2 = 0;

  bool operator==(const Factoring&) const = default;
};

struct Assignment {
  std::uint64_t exponent = 0;
  std::string id{};                    // PrimeNet's assignment key, in hexadecimal; empty if there is none
  std::uint64_t length = 0;            // in words; 0 leaves the choice to the program
  std::string worktype{};              // PrimeNet's name for its kind
  std::vector<std::string> factors{};  // known ones, in decimal; the work is on what they leave
  std::map<std::string, std::uint64_t> parameters{};  // whatever else its kind needs, by names of its own
  bool lengthIsAdvice = false;  // it is another program's choice, and may not suit this one
  bool hasPrelude = false;      // the line asks for other work first, which has a result of its own
  Factoring factoring{};

  bool operator==(const Assignment&) const = default;
};

// Letter case does not matter.
bool isSameKey(std::string_view one, std::string_view other);

// Whatever their keys.
bool isSameWork(const Assignment& one, const Assignment& other);

// A line that has gained a key since `assignment` was read from it still asks for it.
bool asksFor(const Assignment& line, const Assignment& assignment);

// A blank line, a comment or a section header.
struct NoWork {};

struct RefusedLine {
  std::string cause;
  bool isMistake = true;  // false for sound work that is another program's to do
};

using WorkLine = std::variant<NoWork, Assignment, RefusedLine>;

struct LineParts {
  std::string_view fields;     // what follows the =
  std::string_view keyword{};  // as its form spells it; empty for the exponent of the command line
  std::string_view bounds{};   // that stand before the keyword, as in B1=4000,B2=90000;
};

struct LineForm {
  std::string_view keyword;
  int priority = 0;                                 // lines with a higher one run first
  std::function<WorkLine(const LineParts&)> parse;  // throws InputError for a mistake
};

// The lines that can be run. One that is only a number has the first form.
using Grammar = std::vector<LineForm>;

WorkLine parseWorkLine(const TextLine& line, const Grammar& grammar);

// These two look no further than the keyword, so they are quick.
int priorityOf(const TextLine& line, const Grammar& grammar);
enum class LineShape : std::uint8_t { kNoWork, kKeyword, kNumber, kStrange };
LineShape shapeOf(const TextLine& line, const Grammar& grammar);

}  // namespace culehmer
