// Each GPU engine on the host, at a length of about 4K.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "engine/cufft/cufft_engine.h"
#include "engine/fused/arithmetic/double/double.cuh"
#include "engine/fused/arithmetic/hybrid/hybrid.cuh"
#include "engine/fused/fused_engine.h"
#include "tests/engine/host/host_device.h"

namespace culehmer::test {

// Of 28 and of 29.4 bits. Each has roots for every length that divides 2^13 · 9 · 5 · 7 points.
inline constexpr int kSmallTestPrime = 255467519;
inline constexpr int kLargeTestPrime = 704471039;

// Both have more tiles than mail slots, and stages that take several rounds or leave threads idle.
inline constexpr kernels::Plan kSmallPlan{
    {3, 4, 1, 4, 2, 32, 1}, {5, 4, 1, 2, 2, 32, 1}, kernels::kDouble, 0, false, 3};
inline constexpr kernels::Plan kSmallHybridPlan{
    {2, 4, 1, 4, 2, 32, 1}, {7, 4, 1, 2, 2, 32, 1}, kernels::kHybrid, kLargeTestPrime, false, 3};

// Whether it is the kernel that carries between two squarings.
inline bool iterates(const gpu::KernelSource& kernel) {
  return kernel.function.find("kIterate") != std::string::npos;
}

// Its parameter is an engine's name.
class EngineOnHost : public testing::TestWithParam<std::string_view> {
 protected:
  static std::unique_ptr<Engine> open(std::uint64_t exponent, Workload workload = {},
                                      std::shared_ptr<gpu::Device> device = makeHostDevice()) {
    if (GetParam() == "cufft") return makeCufftEngine(std::move(device), exponent, length(), workload);
    return makeFusedEngine(std::move(device), exponent, plan(), {}, workload);
  }

  static const kernels::Plan& plan() { return GetParam() == "fused" ? kSmallPlan : kSmallHybridPlan; }
  static std::uint64_t length() { return GetParam() == "cufft" ? 4096 : plan().words(); }
  static std::uint64_t fewestBits() {
    return GetParam() == "cufft" ? kCufftFewestBits : plan().arithmetic.fewestBits;
  }
};

inline auto everyEngine() { return testing::Values("fused", "hybrid", "cufft"); }
inline std::string engineName(const testing::TestParamInfo<std::string_view>& test) {
  return std::string(test.param);
}

}  // namespace culehmer::test
