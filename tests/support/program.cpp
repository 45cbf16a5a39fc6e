// The part of Program that is the same on every system.
#include "support/program.h"

namespace culehmer::test {

std::optional<std::string> Program::lineWith(std::string_view words) {
  std::string line;
  for (std::string letter; !(letter = readSome(output_, 1)).empty();) {
    outputSoFar_ += letter;
    if (letter != "\n") {
      line += letter;
    } else if (line.find(words) != std::string::npos) {
      return line;
    } else {
      line.clear();
    }
  }
  return std::nullopt;
}

Ending Program::wait() {
  const auto readToEnd = [](int descriptor) {
    std::string text;
    for (std::string block; !(block = readSome(descriptor, 4096)).empty();) text += block;
    return text;
  };
  Ending ending{.output = outputSoFar_ + readToEnd(output_), .errors = readToEnd(errors_)};
  ending.status = awaitEnd();
  return ending;
}

}  // namespace culehmer::test
