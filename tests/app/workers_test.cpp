// Several tests at once in one process.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "math/mersenne.h"
#include "support/program.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Workers, TrialsRunAtOnceAndGiveOneSummary) {
  const Folder folder;
  const auto summaryWith = [](const mpz_class& residue) {
    return AllOf(HasSubstr("[worker 3] "), HasSubstr("\n{\"exponent\":1277,"), HasSubstr(R"("workers":3})"),
                 HasSubstr(fmt::format(R"("res64":"{:016x}")", low64(residue))));
  };
  EXPECT_THAT(runProgram(folder, "1277 --iters 500 --workers 3").output,
              summaryWith(trueTerm(1277, 500).shifted));
  EXPECT_THAT(runProgram(folder, "1277 --prp --iters 500 --workers 3").output,
              summaryWith(truePrpTerm(1277, 500)));
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST(Workers, ANumberOutOfRangeIsRefused) {
  const Folder folder;
  for (const char* const arguments : {"11 --workers 0", "11 --workers 17", "11 --workers many"}) {
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 2);
    EXPECT_THAT(ending.errors, HasSubstr("--workers"));
  }
}

}  // namespace
}  // namespace culehmer::test
