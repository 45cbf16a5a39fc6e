// For tests that need a real card. They skip where there is none, unless CULEHMER_REQUIRE_GPU is 1.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "gpu/open_device.h"

namespace culehmer::test {

// The card passes for one made for games, for a Turing, and for one with a Pascal's shared memory, each with
// few multiprocessors.
inline constexpr auto kLesserCards =
    std::to_array<gpu::DeviceLimits>({{80, 99 << 10, 8}, {75, 64 << 10, 8}, {75, 48 << 10, 8}});

inline bool isCardRequired() {
  const char* const value = std::getenv("CULEHMER_REQUIRE_GPU");  // NOLINT(concurrency-mt-unsafe)
  return value != nullptr && std::string_view(value) == "1";
}

class OnCard : public testing::Test {
 protected:
  static void TearDownTestSuite() { wholeCard_.reset(); }

  void SetUp() override {
    try {
      const bool isWhole = limits().capability == 0 && !limits().plainLaunches;
      if (isWhole && !wholeCard_) wholeCard_ = gpu::openDevice("0");
      card = isWhole ? wholeCard_ : gpu::openDevice("0", limits());
    } catch (const gpu::Unavailable& cause) {
      if (isCardRequired()) GTEST_FAIL() << "CULEHMER_REQUIRE_GPU is set, but " << cause.what();
      GTEST_SKIP() << "needs a GPU: " << cause.what();
    }
  }

  [[nodiscard]] virtual gpu::DeviceLimits limits() const { return {}; }

  std::shared_ptr<gpu::Device> card;

 private:
  // The tests of a suite share it, since opening a card takes longer than most of them.
  static inline std::shared_ptr<gpu::Device> wholeCard_;
};

}  // namespace culehmer::test
