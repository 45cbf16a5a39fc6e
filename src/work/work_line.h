// One line of a work file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/io/text_file.h"
#include "common/work_type.h"

namespace culehmer {

struct Assignment {
  std::uint64_t exponent = 0;
  std::string id{};          // PrimeNet's assignment key, in hexadecimal; empty if there is none
  std::uint64_t length = 0;  // in words; 0 leaves the choice to the program
  WorkType type = WorkType::kLl;
  std::vector<std::string> factors{};  // in decimal; a PRP test is of what they leave
  std::uint64_t squarings = 0;         // of a certification
  bool lengthIsAdvice = false;         // it is another program's choice, and may not suit this one
  bool lacksPMinus1 = false;           // the line asks for a P−1 search for factors first

  bool operator==(const Assignment&) const = default;
};

// Letter case does not matter.
bool isSameKey(std::string_view one, std::string_view other);

// A blank line, a comment or a section header.
struct NoWork {};

struct RefusedLine {
  std::string cause;
  bool isMistake = true;  // false for sound work that is another program's to do
};

using WorkLine = std::variant<NoWork, Assignment, RefusedLine>;

WorkLine parseWorkLine(const TextLine& line);

// What a line looks like, whatever mistakes its fields may have.
enum class LineShape : std::uint8_t { kNoWork, kKeyword, kNumber, kStrange };
LineShape shapeOf(std::string_view line);

}  // namespace culehmer
