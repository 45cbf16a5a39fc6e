#include "gpu/library_search.h"

#include <gmock/gmock.h>

#include "platform/locations.h"

namespace culehmer::gpu {
namespace {

using std::filesystem::path;
using ::testing::ElementsAre;

path nvrtc(int version) { return platform::cudaLibraryFileName("nvrtc", version); }

TEST(LibrarySearch, TriesThePreferredVersionEverywhereBeforeANewerOne) {
  const std::vector<path> folders = {"toolkit", "beside"};
  EXPECT_THAT(libraryCandidates("nvrtc", {.preferred = 12, .newest = 13, .oldest = 12}, folders),
              ElementsAre("toolkit" / nvrtc(12), "beside" / nvrtc(12), nvrtc(12), "toolkit" / nvrtc(13),
                          "beside" / nvrtc(13), nvrtc(13)));
}

TEST(LibrarySearch, NeverTriesAVersionThatTheDriverCannotRun) {
  EXPECT_THAT(libraryCandidates("nvrtc", {.preferred = 14, .newest = 13, .oldest = 12}, {}),
              ElementsAre(nvrtc(13), nvrtc(12)));
}

}  // namespace
}  // namespace culehmer::gpu
