#include "engine/fused/fused_family.h"

#include <algorithm>
#include <utility>

#include "engine/dwt/spectra/dwt_spectra.h"
#include "engine/fused/arithmetic/arithmetic.h"
#include "engine/fused/fused_engine.h"
#include "engine/fused/fused_sources.h"
#include "engine/fused/plans/proposals.h"
#include "engine/fused/plans/variant.h"

namespace culehmer {
namespace {

// The two passes, over one table of plans.
class FusedFamily final : public EngineFamily {
 public:
  explicit FusedFamily(const Arithmetic& arithmetic)
      : EngineFamily(arithmetic.family), plans_(arithmetic.plans) {}

  [[nodiscard]] std::vector<std::uint64_t> lengths() const override {
    std::vector<std::uint64_t> all;
    for (const RatedPlan& rated : plans_) {
      if (all.empty() || std::cmp_not_equal(all.back(), rated.plan.words()))
        all.push_back(rated.plan.words());
    }
    return all;
  }

  [[nodiscard]] bool runsOn(std::uint64_t length, const gpu::DeviceInfo& card) const override {
    return fitting(length, card) != nullptr;
  }

  [[nodiscard]] std::vector<RatedLength> ratings(const gpu::DeviceInfo& card) const override {
    std::vector<RatedLength> all;
    for (const std::uint64_t length : lengths()) {
      if (const RatedPlan* const rated = fitting(length, card))
        all.push_back({length, rated->largestExponent, rated->microseconds});
    }
    return all;
  }

  [[nodiscard]] std::uint64_t bytesNeeded(std::uint64_t length, Workload workload) const override {
    constexpr std::uint64_t kTransform = 16;  // a word's points and tables, with room to spare
    const std::uint64_t keptFactor = workload.multiplies ? sizeof(double) : 0;
    return length * (kTransform + keptFactor + workload.registers * sizeof(int)) +
           bytesBesideSlots(length, workload);
  }

  [[nodiscard]] SpectraTraits spectraTraits(std::uint64_t length, std::string_view variant,
                                            const gpu::DeviceInfo& card) const override {
    const kernels::Plan plan = planOf(length, parsed(variant), card, {});
    return {.slotBytes = plan.storedPoints() * sizeof(kernels::Complex),
            .mostTerms = static_cast<std::size_t>(mostTermsAcross(card, plan.prime)),
            .productCost = 1.45,
            .convolutionCost = 0.35};
  }

  [[nodiscard]] bool isVariant(std::string_view text) const override {
    return Variant::parse(text).has_value();
  }

  [[nodiscard]] bool variantRunsOn(std::uint64_t length, std::string_view variant,
                                   const gpu::DeviceInfo& card) const override {
    const kernels::Plan plan = parsed(variant).appliedTo(fitting(length, card)->plan);
    return fitsCard(plan, card) && std::cmp_equal(plan.words(), length);
  }

  [[nodiscard]] std::vector<std::string> variantsNear(std::uint64_t length, std::string_view variant,
                                                      const gpu::DeviceInfo& card) const override {
    Variant own = parsed(variant);
    const kernels::Plan plan = planOf(length, own, card, {});
    own.column = plan.column;
    own.row = plan.row;
    own.halfThreads = false;
    std::vector near{own.text()};
    // The hints come first, since they need no compiling.
    for (const auto hint : {&Variant::otherCacheUse, &Variant::unstaggered, &Variant::otherPrefetch}) {
      Variant turned = own;
      turned.*hint = !(own.*hint);
      near.push_back(turned.text());
    }
    for (const kernels::Plan& other : plansNear(plan, card)) {
      own.column = other.column;
      own.row = other.row;
      near.push_back(own.text());
    }
    return near;
  }

  [[nodiscard]] std::vector<gpu::KernelSource> kernels(std::uint64_t length, std::string_view variant,
                                                       const gpu::DeviceInfo& card,
                                                       Workload workload) const override {
    return FusedSources(planOf(length, parsed(variant), card, workload), workload).needed;
  }

  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t length, std::string_view variant,
                                             std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                             Workload workload) const override {
    const gpu::DeviceInfo& card = device->info();
    const Variant given = parsed(variant);
    const kernels::Plan plan = planOf(length, given, card, workload);
    return makeFusedEngine(std::move(device), exponent, plan, hintsFor(plan, card, given), workload);
  }

 private:
  static Variant parsed(std::string_view variant) { return Variant::parse(variant).value(); }

  [[nodiscard]] const RatedPlan* fitting(std::uint64_t length, const gpu::DeviceInfo& card) const {
    return planFor(plans_, length, card.sharedBytesPerBlock);
  }

  [[nodiscard]] kernels::Plan planOf(std::uint64_t length, const Variant& variant,
                                     const gpu::DeviceInfo& card, Workload workload) const {
    kernels::Plan plan = variant.appliedTo(fitting(length, card)->plan);
    // Where fewer blocks fit than the plan asks for, each may have more registers.
    for (kernels::Shape* shape : {&plan.column, &plan.row})
      shape->blocksPerMultiprocessor =
          std::min(shape->blocksPerMultiprocessor, mostBlocks(plan, *shape, card));
    plan.mailSlots = mailSlotsFor(plan, card);
    // Other tests fill the gap between two passes anyway, and watching for its end slows them all by 6%.
    plan.loadsEarly = gainsByEarlyLoads(plan, card) && !variant.unstaggered && !workload.sharesCard;
    return plan;
  }

  std::span<const RatedPlan> plans_;
};

}  // namespace

const EngineFamily& fusedFamily() {
  static const FusedFamily kFamily(doubleArithmetic());
  return kFamily;
}

const EngineFamily& hybridFamily() {
  static const FusedFamily kFamily(hybridArithmetic());
  return kFamily;
}

}  // namespace culehmer
