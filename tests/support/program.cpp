// The part of Program that is the same on every system.
#include "support/program.h"

namespace culehmer::test {

std::optional<std::string> Program::lineWith(std::string_view words) {
  std::string line;
  while (const auto letter = nextLetter(output_)) {
    outputSoFar_ += *letter;
    if (*letter != '\n') {
      line += *letter;
    } else if (line.find(words) != std::string::npos) {
      return line;
    } else {
      line.clear();
    }
  }
  return std::nullopt;
}

Ending Program::wait() {
  Ending ending{.output = outputSoFar_, .errors = {}};
  while (const auto letter = nextLetter(output_)) ending.output += *letter;
  while (const auto letter = nextLetter(errors_)) ending.errors += *letter;
  ending.status = awaitEnd();
  return ending;
}

}  // namespace culehmer::test
