#include <algorithm>
#include <string>
#include <vector>

#include "common/errors.h"
#include "common/io/text_file.h"
#include "fuzzer.h"
#include "kinds/ll/ll_kind.h"
#include "math/numbers.h"
#include "work/results_index.h"

namespace culehmer::test {
namespace {

struct Found {
  TextLine line;
  Assignment assignment;
};

std::vector<Found> assignmentsIn(std::string_view bytes) {
  std::vector<Found> found;
  LineReader reader(bytes, "work");
  while (const auto line = reader.next()) {
    const WorkLine work = parseWorkLine(*line, grammarOf(builtInKinds()));
    if (const auto result = parseResult(line->text, textVerdictsOf(builtInKinds())))
      require(!result->line.empty(), "a result has its line");
    if (const auto* refused = std::get_if<RefusedLine>(&work)) requireOneLine(refused->cause);
    if (const auto* assignment = std::get_if<Assignment>(&work)) {
      require(parseExponent(std::to_string(assignment->exponent)) == assignment->exponent, "it is a prime");
      require(jsonResult(LlResult{}, assignment->id, 0).find('\\') == std::string::npos,
              "a key is plain text");
      found.push_back({*line, *assignment});
    }
  }
  return found;
}

void fuzz(std::string_view bytes) {
  const bool mayBeUtf32 = bytes.find(std::string_view("\0\0", 2)) != std::string_view::npos;
  if (bytes.size() > kLongestLine / 2 || mayBeUtf32) return;
  const std::vector<Found> before = assignmentsIn(bytes);
  if (before.empty()) return;
  const std::vector<Found> after =
      assignmentsIn(std::string(bytes).erase(before[0].line.offset, before[0].line.size));
  require(std::ranges::equal(before.begin() + 1, before.end(), after.begin(), after.end(), {},
                             &Found::assignment, &Found::assignment),
          "removing a line leaves the other assignments as they were");
}

}  // namespace
}  // namespace culehmer::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  culehmer::test::fuzz(culehmer::test::asText(data, size));
  return 0;
}
