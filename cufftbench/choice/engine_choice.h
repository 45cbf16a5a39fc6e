// One way to square on a card: a GPU engine at a length.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/family.h"

namespace culehmer {

struct EngineChoice {
  const EngineFamily* family = nullptr;
  std::uint64_t length = 0;            // in words
  std::string variant{kUsualVariant};  // one of the family's

  // The same engine and length.
  [[nodiscard]] bool isLike(const EngineChoice& other) const {
    return family == other.family && length == other.length;
  }

  [[nodiscard]] bool runsOn(const gpu::DeviceInfo& card) const {
    return family->runsOn(length, card) && family->variantRunsOn(length, variant, card);
  }
  [[nodiscard]] std::uint64_t smallestExponent() const { return length * family->traits().fewestBits; }

  [[nodiscard]] std::uint64_t bytesNeeded(Workload workload = {}) const {
    return family->bytesNeeded(length, workload);
  }

  [[nodiscard]] std::vector<gpu::KernelSource> kernels(const gpu::DeviceInfo& card,
                                                       Workload workload = {}) const {
    return family->kernels(length, variant, card, workload);
  }

  [[nodiscard]] std::unique_ptr<Engine> open(std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                             Workload workload = {}) const {
    return family->open(length, variant, std::move(device), exponent, workload);
  }

  // Such as "fused 4096K".
  [[nodiscard]] std::string name() const;
};

// Such as "4096K".
std::string lengthName(std::uint64_t length);

// Such as "fused, cufft".
std::string namesOf(const Families& families, std::string_view between = ", ");

// Those that have more than the usual variant.
Families withVariants(Families families);

// Without any whose library is missing. To find out takes a moment.
Families installedOf(Families families, gpu::Device& device);

// Every length that any of them has, in rising order.
std::vector<std::uint64_t> lengthsOf(const Families& families);

// From the names in a file. Throws InputError.
EngineChoice choiceNamed(const Families& families, std::string_view engine, std::uint64_t length,
                         std::string_view variant);

}  // namespace culehmer
