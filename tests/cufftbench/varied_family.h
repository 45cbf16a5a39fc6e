// A made-up engine whose plans differ in speed and round-off, by a clock of its own.
#pragma once

#include <chrono>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "common/errors.h"
#include "tests/cufftbench/made_up_family.h"

namespace culehmer::test {

struct MadeUpPlan {
  double seconds = 1e-3;  // an iteration
  double roundOff = 0.125;
  bool isWrong = false;
  bool compiles = true;
};

// The first plan is the built-in one, and each is one change away from the two that follow it.
class VariedFamily final : public MadeUpFamily {
 public:
  static constexpr std::uint64_t kLength = 3 * kK;
  static constexpr std::uint64_t kLimit = 60000;
  using Plans = std::vector<std::pair<std::string, MadeUpPlan>>;

  explicit VariedFamily(Plans plans, double ratedMicroseconds = 1)
      : MadeUpFamily(variedTraits(), {{kLength, kLimit, ratedMicroseconds}}), plans_(std::move(plans)) {}

  [[nodiscard]] std::chrono::steady_clock::time_point now() const { return state_->now; }
  [[nodiscard]] const std::string& lastOpened() const { return state_->lastOpened; }

  [[nodiscard]] bool isVariant(std::string_view text) const override { return find(text) != plans_.end(); }

  [[nodiscard]] bool variantRunsOn(std::uint64_t /*length*/, std::string_view variant,
                                   const gpu::DeviceInfo& /*card*/) const override {
    return isVariant(variant);
  }

  [[nodiscard]] std::vector<std::string> variantsNear(std::uint64_t /*length*/, std::string_view variant,
                                                      const gpu::DeviceInfo& /*card*/) const override {
    std::vector<std::string> near;
    for (auto plan = find(variant); plan != plans_.end() && near.size() < 3; ++plan)
      near.push_back(plan->first);
    return near;
  }

  [[nodiscard]] std::vector<std::string> variantsForTable(std::uint64_t /*length*/,
                                                          std::string_view best) const override {
    return {std::string(best)};
  }

  [[nodiscard]] std::string tableRow(const RatedLength& rated, std::string_view variant) const override {
    return std::string(variant) + " " + std::to_string(rated.largestExponent);
  }

  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t /*length*/, std::string_view variant,
                                             std::shared_ptr<gpu::Device> /*device*/, std::uint64_t exponent,
                                             Workload /*workload*/) const override {
    const MadeUpPlan& plan = find(variant)->second;
    if (!plan.compiles) throw DeviceError("it does not compile");
    state_->lastOpened = variant;
    return std::make_unique<PlanEngine>(name(), exponent, plan, state_);
  }

 private:
  struct State {
    std::chrono::steady_clock::time_point now;
    std::string lastOpened;
    std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
  };

  // Each call's time has 2% of noise. Only short calls are worked out, since no residue is read after the
  // others.
  class PlanEngine final : public MadeUpEngine {
   public:
    PlanEngine(std::string_view name, std::uint64_t exponent, MadeUpPlan plan, std::shared_ptr<State> state)
        : MadeUpEngine(name, kLength, exponent, {}, plan.isWrong), plan_(plan), state_(std::move(state)) {}

    BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t shift) override {
      if (count < 100) static_cast<void>(MadeUpEngine::squareMinusTwo(x, count, shift));
      const auto products = static_cast<double>(count);
      const double noise = std::normal_distribution(1.0, 0.02)(state_->random);
      state_->now += std::chrono::microseconds(std::llround(1e6 * plan_.seconds * products * noise));
      const double error = plan_.roundOff;
      return {{error, error * products, error * error * products, count}};
    }

   private:
    MadeUpPlan plan_;
    std::shared_ptr<State> state_;
  };

  static FamilyTraits variedTraits() {
    FamilyTraits traits = madeUpTraits("varied");
    traits.hasVariants = true;
    return traits;
  }

  [[nodiscard]] Plans::const_iterator find(std::string_view variant) const {
    return variant == kUsualVariant ? plans_.begin()
                                    : std::ranges::find(plans_, variant, &Plans::value_type::first);
  }

  Plans plans_;
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace culehmer::test
