#include "cufftbench/choice/method.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/errors.h"
#include "common/words.h"
#include "engine/cufft/cufft_engine.h"
#include "engine/fused/fused_engine.h"
#include "engine/fused/fused_sources.h"
#include "engine/fused/plans/plans.h"

namespace culehmer {
namespace {

kernels::Plan planOf(const Method& method, const gpu::DeviceInfo& card) {
  kernels::Plan plan = *planFor(method.length, card.sharedBytesPerBlock);
  if (method.variant == Variant::kHalfThreads) {
    constexpr int kWarp = 32;
    for (kernels::Shape* shape : {&plan.column, &plan.row})
      shape->threads = (shape->threads / kWarp + 1) / 2 * kWarp;
  }
  return plan;
}

}  // namespace

bool Method::exists() const {
  return engine == EngineKind::kFused ? planFor(length, SIZE_MAX) != nullptr : cufftHasLength(length);
}

bool Method::runsOn(const gpu::DeviceInfo& card) const {
  return engine == EngineKind::kFused ? planFor(length, card.sharedBytesPerBlock) != nullptr : exists();
}

std::uint64_t Method::smallestExponent() const {
  return length * (engine == EngineKind::kFused ? kFusedFewestBits : kCufftFewestBits);
}

std::uint64_t Method::bytesNeeded(Workload workload) const {
  // For each word: the points and tables, with room to spare, and cuFFT's own work space.
  const std::uint64_t transform = engine == EngineKind::kFused ? 16 : 32;
  const std::uint64_t keptFactor = workload.multiplies ? sizeof(double) : 0;
  return length * (transform + keptFactor + workload.registers * sizeof(int));
}

std::vector<gpu::KernelSource> Method::kernels(const gpu::DeviceInfo& card) const {
  return engine == EngineKind::kFused ? FusedSources(planOf(*this, card)).forSquaring() : cufftKernels();
}

std::unique_ptr<Engine> Method::open(std::shared_ptr<gpu::Device> device, std::uint64_t exponent) const {
  if (engine == EngineKind::kCufft) return makeCufftEngine(std::move(device), exponent, length);
  const gpu::DeviceInfo& card = device->info();
  const kernels::Plan plan = planOf(*this, card);
  const bool keeps = (usualCacheUse(plan, card) == CacheUse::kKeep) != (variant == Variant::kOtherCacheUse);
  const FusedHints hints =
      hintsFor(plan, card, keeps ? CacheUse::kKeep : CacheUse::kStream, variant != Variant::kUnstaggered);
  return makeFusedEngine(std::move(device), exponent, plan, hints);
}

std::string Method::name() const { return fmt::format("{} {}", nameOf(engine), lengthName(length)); }

std::vector<std::uint64_t> lengthsOf(EngineKind engine) {
  std::vector<std::uint64_t> lengths;
  for (std::uint64_t length = kK; length <= kCufftLongest; length += kK) {
    if (cufftHasLength(length) && Method{.engine = engine, .length = length}.exists())
      lengths.push_back(length);
  }
  return lengths;
}

std::string lengthName(std::uint64_t length) {
  return length % kK == 0 ? fmt::format("{}K", length / kK) : fmt::format("{}", length);
}

EngineKind gpuEngineNamed(std::string_view name) {
  for (const EngineKind engine : {EngineKind::kFused, EngineKind::kCufft}) {
    if (lowerCase(name) == nameOf(engine)) return engine;
  }
  throw InputError(fmt::format("{} is not a GPU engine", inQuotes(name)));
}

Variant variantNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kVariantNames, lowerCase(name));
  if (found == kVariantNames.end()) throw InputError(fmt::format("{} is not a variant", inQuotes(name)));
  return static_cast<Variant>(found - kVariantNames.begin());
}

}  // namespace culehmer
