// One way to square on a card: a GPU engine at a length.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cufftbench/choice/engine_kind.h"
#include "engine/engine.h"
#include "gpu/device.h"

namespace culehmer {

inline constexpr std::uint64_t kK = 1024;  // words

// Other ways to launch the fused kernels, which another card may prefer. All give the same bits.
enum class Variant : std::uint8_t { kUsual, kOtherCacheUse, kUnstaggered, kHalfThreads };
inline constexpr auto kVariantNames =
    std::to_array<std::string_view>({"usual", "other-cache-use", "unstaggered", "half-threads"});

struct Method {
  EngineKind engine = EngineKind::kCufft;  // or kFused
  std::uint64_t length = 0;                // in words
  Variant variant = Variant::kUsual;

  // The same engine and length.
  [[nodiscard]] bool isLike(const Method& other) const {
    return engine == other.engine && length == other.length;
  }

  [[nodiscard]] bool exists() const;
  [[nodiscard]] bool runsOn(const gpu::DeviceInfo& card) const;
  [[nodiscard]] std::uint64_t smallestExponent() const;

  // The most that it takes of the card's memory.
  [[nodiscard]] std::uint64_t bytesNeeded(Workload workload = {}) const;

  // These two need a method that runs on the card.
  [[nodiscard]] std::vector<gpu::KernelSource> kernels(const gpu::DeviceInfo& card) const;
  [[nodiscard]] std::unique_ptr<Engine> open(std::shared_ptr<gpu::Device> device,
                                             std::uint64_t exponent) const;

  // Such as "fused 4096K".
  [[nodiscard]] std::string name() const;
};

// Every length that a GPU engine has, in rising order.
std::vector<std::uint64_t> lengthsOf(EngineKind engine);

// Such as "4096K".
std::string lengthName(std::uint64_t length);

// The names above, read back. They throw InputError.
EngineKind gpuEngineNamed(std::string_view name);
Variant variantNamed(std::string_view name);

}  // namespace culehmer
