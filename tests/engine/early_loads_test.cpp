// `fused` on the host, with every block loading its points while some are still the old ones.
#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>

#include "engine/fused/fused_family.h"
#include "engine/gmp/gmp_engine.h"
#include "math/mersenne.h"
#include "tests/engine/gmp_oracle.h"
#include "tests/engine/host_engines.h"
#include "tests/engine/watched_device.h"

namespace culehmer::test {
namespace {

using kernels::Pass;

constexpr kernels::Plan kPlan = [] {
  kernels::Plan plan = kSmallPlan;
  plan.loadsEarly = true;
  return plan;
}();

// Every word has the weight 1 at the second, so that regular values give many points of exactly 0.
constexpr std::uint64_t kExponent = 70001;
constexpr std::uint64_t kEvenExponent = std::uint64_t{16} * kPlan.words();

// Its parameter is the percentage of early loads that get an old point.
class EarlyLoadsOnHost : public testing::TestWithParam<int> {
 protected:
  void TearDown() override { EXPECT_GT(memory->oldPointsLoaded(), 0); }

  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t exponent) const {
    kernels::Hints hints{};
    hints.earlyBlocks = INT_MAX;
    return makeFusedEngine(device, exponent, kPlan, {.column = hints, .row = hints});
  }

  std::shared_ptr<LateStores> memory = std::make_shared<LateStores>(GetParam() / 100.0);
  std::shared_ptr<WatchedDevice> device = std::make_shared<WatchedDevice>(makeHostDevice(memory));
};

TEST_P(EarlyLoadsOnHost, AgreeWithGmp) { expectAllArithmetic(*open(kExponent), kExponent); }

TEST_P(EarlyLoadsOnHost, AreNotMisledByPointsThatVanishOrNearlyDo) {
  for (const std::uint64_t exponent : {kExponent, kEvenExponent}) {
    const Mersenne ring(exponent);
    const auto engine = open(exponent);
    const auto exact = makeGmpEngine(exponent);
    const mpz_class sameInEachRow = (ring.reduce(-1) + 1) / ((mpz_class(1) << exponent / kPlan.rows()) - 1);
    for (const mpz_class& value :
         {mpz_class(0), mpz_class(4), ring.shifted(1, exponent / 3), sameInEachRow}) {
      for (Engine* const each : {engine.get(), exact.get()}) {
        each->write(0, value);
        EXPECT_LE(each->squareMinusTwo(0, 4, 0).roundOff.max, kRoundOffLimit);
      }
      EXPECT_TRUE(engine->read(0).get() == exact->read(0).get()) << exponent;
    }
  }
}

TEST_P(EarlyLoadsOnHost, AreNotMisledByWhatTheMemoryHeldBeforeARun) {
  const auto engine = open(kExponent);
  std::ranges::fill(device->buffers.at(1), 0x7e);  // as large as the column pass's points
  expectSquarings(*engine, kExponent, 2);
}

INSTANTIATE_TEST_SUITE_P(Percent, EarlyLoadsOnHost, testing::Values(3, 40, 100),
                         testing::PrintToStringParamName());

bool seemsFrom(Pass pass, std::initializer_list<double> values) {
  kernels::PointSizes sizes;
  for (const double value : values) sizes.note(static_cast<int>(std::bit_cast<long long>(value) >> 32));
  return sizes.areSurelyFrom(pass);
}

TEST(PointSizes, AreSureOfAPassOnlyIfAllLieInItsRange) {
  const double column = std::ldexp(1, kernels::kWeightScale);
  const double row = std::ldexp(1, kernels::kProductScale);
  EXPECT_TRUE(seemsFrom(Pass::kColumn, {column, -column, 2}));
  EXPECT_TRUE(seemsFrom(Pass::kRow, {row, -row, 1.99}));
  for (const double other : {0.0, -0.0, row, 1.99}) EXPECT_FALSE(seemsFrom(Pass::kColumn, {column, other}));
  for (const double other : {0.0, -0.0, column, 2.0}) EXPECT_FALSE(seemsFrom(Pass::kRow, {row, other}));
}

TEST(EarlyLoads, AreForFusedAloneOnACardWhoseKernelsOverlap) {
  const auto firstKernel = [](const EngineFamily& family, int capability, std::string_view variant,
                              bool shares) {
    gpu::DeviceInfo card = hostDeviceInfo();
    card.capability = capability;
    return family.kernels(1 << 20, variant, card, {.sharesCard = shares}).front().function;
  };
  const std::string without = firstKernel(fusedFamily(), 89, kUsualVariant, false);
  EXPECT_NE(firstKernel(fusedFamily(), 90, kUsualVariant, false), without);
  EXPECT_EQ(firstKernel(fusedFamily(), 90, kUsualVariant, true), without);
  EXPECT_EQ(firstKernel(fusedFamily(), 90, "unstaggered", false), without);
  EXPECT_EQ(firstKernel(hybridFamily(), 90, kUsualVariant, false),
            firstKernel(hybridFamily(), 89, kUsualVariant, false));
}

// The counters only guess, so a wrong count would give right results, but slowly.
TEST(TurnCounters, GiveEachPassItsTurnOnlyAfterTheOthersLastBlock) {
  int turnsGiven = 0;
  const auto watch = [&](const gpu::KernelSource& kernel, const void* arguments, int block) {
    using Rows = kernels::RowArguments<kernels::Double>;
    using Columns = kernels::ColumnArguments<kernels::Double>;
    const bool isRow = kernel.function.starts_with("rowPass");
    if (!isRow && !iterates(kernel)) return;
    const kernels::TurnCounter* const counters =
        isRow ? static_cast<const Rows*>(arguments)->turns : static_cast<const Columns*>(arguments)->turns;
    const bool isOver = block >= (isRow ? kPlan.pairs() - 1 : kPlan.tiles());
    for (const kernels::TurnCounter& counter : std::span(counters, kernels::kTurnCounters))
      EXPECT_EQ(kernels::turnAt(counter.count) == Pass::kRow, isRow != isOver) << block;
    turnsGiven += isOver && !isRow ? 1 : 0;
  };
  const auto engine = makeFusedEngine(makeHostDevice(BlockOrder::kRising, watch), kExponent, kPlan, {});
  expectSquarings(*engine, kExponent, 3);
  expectSquarings(*engine, kExponent, 2);
  EXPECT_EQ(turnsGiven, 3);
}

}  // namespace
}  // namespace culehmer::test
