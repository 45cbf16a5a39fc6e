// A stop does not wait for a kernel to be compiled.
#include <cuda.h>
#include <gtest/gtest.h>

#include <atomic>

#include "common/errors.h"
#include "gpu/cuda/compiler.h"
#include "gpu/memory_test.h"

namespace culehmer::gpu {
namespace {

constexpr int kFirstToHearAStop = 12'080;

TEST(Compiler, HearsAStopBeforeItBeginsAndFromVersion12Point8OnWhileItWorks) {
  const Compiler compiler(CUDA_VERSION / 1000);
  const auto compile = [&](Compiler::StopWanted stopWanted) {
    return compiler.compile(MemoryTest::source(), compiler.targetFor(90), stopWanted);
  };
  EXPECT_FALSE(compile([] { return false; }).empty());
  EXPECT_THROW(compile([] { return true; }), Interrupted);

  const auto whenAskedAgain = [] {
    static std::atomic<bool> wasAsked = false;
    return wasAsked.exchange(true);
  };
  if (CUDA_VERSION >= kFirstToHearAStop) {
    EXPECT_THROW(compile(whenAskedAgain), Interrupted);
  }
}

}  // namespace
}  // namespace culehmer::gpu
