#include "gpu/kernel_cache.h"

#include <gtest/gtest.h>

#include "tests/support/folder.h"

namespace culehmer::test {
namespace {

class KernelCacheTest : public testing::Test {
 protected:
  // Whether the cache had to compile. Either way it must give the image.
  static bool compiles(const gpu::KernelCache& cache, const std::string& recipe) {
    const std::string image = std::string("image\0of ", 9) + recipe;
    bool compiled = false;
    EXPECT_EQ(cache.get(recipe, [&] { return compiled = true, image; }), image);
    return compiled;
  }
};

TEST_F(KernelCacheTest, CompilesEachRecipeOnce) {
  const Folder folder;
  EXPECT_TRUE(compiles(gpu::KernelCache(folder / "new/folder"), "one"));
  EXPECT_TRUE(compiles(gpu::KernelCache(folder / "new/folder"), "two"));
  EXPECT_FALSE(compiles(gpu::KernelCache(folder / "new/folder"), "one"));
}

TEST_F(KernelCacheTest, NeverHandsOutADamagedEntry) {
  const Folder folder;
  const gpu::KernelCache cache(folder.path());
  compiles(cache, "recipe");
  const std::string name = *folder.names().begin();
  const std::string whole = folder.read(name);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string altered = whole;
    altered[i] ^= 1;
    for (const std::string& damaged : {altered, whole.substr(0, i)}) {
      folder.write(name, damaged);
      EXPECT_TRUE(compiles(cache, "recipe")) << i;
    }
  }
  EXPECT_EQ(folder.names(), Folder::Names{name});
}

TEST_F(KernelCacheTest, WorksWithNowhereToWrite) {
  const Folder folder;
  folder.write("file", "");
  EXPECT_TRUE(compiles(gpu::KernelCache(folder / "file/below"), "recipe"));
  EXPECT_TRUE(compiles(gpu::KernelCache(std::nullopt), "recipe"));
}

}  // namespace
}  // namespace culehmer::test
