// The whole program on a real card. Every exponent here is that of a Mersenne prime.
#include <gmock/gmock.h>

#include "support/program.h"
#include "tests/engine/card.h"

namespace culehmer::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class ProgramOnCard : public OnCard {
 protected:
  Folder folder;
};

// NOLINTBEGIN(concurrency-mt-unsafe): the program takes its surroundings from this process
TEST_F(ProgramOnCard, OutlivesAStickyErrorInTheMiddleOfATest) {
  setenv("LD_PRELOAD", CULEHMER_STRAY_KERNEL, 1);
  Program program(folder, "--engine auto 756839 -c 100000 -x 100000");
  unsetenv("LD_PRELOAD");
  const Ending ending = program.wait();
  EXPECT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.errors, HasSubstr("has lost its card, and starts again"));
  EXPECT_THAT(ending.output, HasSubstr("Continuing M756839"));
  EXPECT_THAT(folder.lines("results.txt"), ElementsAre(HasSubstr(R"("status":"P","exponent":756839,)")));
}
// NOLINTEND(concurrency-mt-unsafe)

// The residue is that of CUDALucas's self-test.
TEST_F(ProgramOnCard, RunsSeveralTrialsAtOnce) {
  const Ending ending = runProgram(folder, "--engine auto 6972593 --iters 10000 --workers 4");
  EXPECT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.output, AllOf(HasSubstr(R"("res64":"88f1d2640adb89e1")"), HasSubstr(R"("workers":4)")));
}

TEST_F(ProgramOnCard, RunsSmallExponentsAtOnceUnasked) {
  folder.write("worktodo.txt", "Test=216091\nPRP=1,2,132049,-1\nTest=110503\nTest=86243\n");
  const Ending ending = runProgram(folder, "--engine auto -x 100000");
  EXPECT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.output, HasSubstr("[worker 4]"));
  EXPECT_THAT(folder.lines("results.txt"),
              AllOf(testing::SizeIs(4), testing::Each(HasSubstr(R"("status":"P")"))));
}

}  // namespace
}  // namespace culehmer::test
