// Which of several NVRTCs is taken, tried on mock ones.
#include <gmock/gmock.h>

#include "gpu/cuda/compiler.h"

namespace culehmer::gpu {
namespace {

using std::filesystem::path;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr int kPascal = 61;
constexpr int kHopper = 90;

path mock(const std::string& kind) { return path(CULEHMER_MOCK_FOLDER) / ("nvrtc-" + kind + ".so"); }

Compiler search(const std::vector<path>& files, int capability) {
  return Compiler::firstUsable(files, capability);
}

TEST(CompilerSearch, PassesOverAnNvrtcThatHasDroppedTheCard) {
  const std::vector files = {mock("absent"), mock("new"), mock("old")};
  EXPECT_EQ(search(files, kHopper).file(), mock("new"));
  EXPECT_EQ(search(files, kPascal).file(), mock("old"));
  EXPECT_EQ(search(files, kPascal).version(), "12.99");
}

TEST(CompilerSearch, MakesTheBuiltinsBesideAnNvrtcAnswerToTheirBareName) {
  const Compiler compiler = search({mock("new")}, kHopper);
  EXPECT_TRUE(platform::SharedLibrary::load("libnvrtc-builtins.so.13.99"));
}

TEST(CompilerSearch, PassesOverAnNvrtcWithoutItsBuiltins) {
  EXPECT_EQ(search({mock("alone"), mock("old")}, kHopper).file(), mock("old"));
}

TEST(CompilerSearch, NamesTheCauseAndTheSmallestRemedy) {
  EXPECT_THAT([] { search({mock("absent")}, kHopper); },
              ThrowsMessage<Unavailable>(AllOf(HasSubstr("not found"), HasSubstr("with-NVRTC archive"))));
  EXPECT_THAT([] { search({mock("new")}, kPascal); },
              ThrowsMessage<Unavailable>(AllOf(HasSubstr("capability 6.1"), HasSubstr("CUDA_VERSION=12.9"))));
  EXPECT_THAT([] { search({mock("alone")}, kHopper); },
              ThrowsMessage<Unavailable>(HasSubstr("lacks libnvrtc-builtins.so.13.98; put that beside")));
}

}  // namespace
}  // namespace culehmer::gpu
