#include "engine/fused/fused_family.h"

#include <fmt/format.h>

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
      : EngineFamily(arithmetic.family), arithmetic_(&arithmetic), plans_(arithmetic.plans) {}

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
            .productCost = arithmetic_->productCost,
            .convolutionCost = arithmetic_->convolutionCost};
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
    for (const Variant& other : withOtherHints(plan, card, own)) near.push_back(other.text());
    gpu::DeviceInfo allowed = card;
    allowed.sharedBytesPerMultiprocessor =
        std::min(card.sharedBytesPerMultiprocessor, arithmetic_->mostSharedBytes);
    allowed.sharedBytesPerBlock =
        std::min(card.sharedBytesPerBlock, arithmetic_->mostSharedBytes - kReservedSharedBytes);
    for (const kernels::Plan& other : plansNear(plan, allowed)) {
      own.column = other.column;
      own.row = other.row;
      near.push_back(own.text());
    }
    return near;
  }

  // A table has no hints. A length's later plans, which are for lesser cards, stay as they are.
  [[nodiscard]] std::vector<std::string> variantsForTable(std::uint64_t length,
                                                          std::string_view best) const override {
    std::vector<std::string> variants;
    for (const RatedPlan& rated : plans_) {
      if (std::cmp_not_equal(rated.plan.words(), length)) continue;
      const kernels::Plan plan = variants.empty() ? parsed(best).appliedTo(rated.plan) : rated.plan;
      variants.push_back(Variant{.column = plan.column, .row = plan.row}.text());
    }
    return variants;
  }

  [[nodiscard]] std::string tableRow(const RatedLength& rated, std::string_view variant) const override {
    const kernels::Plan plan = parsed(variant).appliedTo(planFor(plans_, rated.length, SIZE_MAX)->plan);
    return fmt::format(
        "    {{{{{}, {}, {}{}{}}}, {}, {:.1f}}},  // {}K", inSource(plan.column), inSource(plan.row),
        arithmetic_->traitsName, plan.prime != 0 ? fmt::format(", {}", plan.prime) : "",
        plan.usesParities ? ", kParities" : "", rated.largestExponent, rated.microseconds, rated.length / kK);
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

  const Arithmetic* arithmetic_;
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
