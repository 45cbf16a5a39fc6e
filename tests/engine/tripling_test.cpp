// x ← x² · 3^bit, on each GPU engine as its kernels run on the host.
#include <stdexcept>
#include <utility>

#include "tests/engine/gmp_oracle.h"
#include "tests/engine/host_engines.h"
#include "tests/engine/watched_device.h"

namespace culehmer::test {
namespace {

using Tripling = EngineOnHost;

constexpr Workload kTriples{.triples = true};

TEST_P(Tripling, AgreesWithGmpAtTheMostAndFewestBits) {
  for (const std::uint64_t exponent : {20 * length() - 1, fewestBits() * length() + 1}) {
    const auto engine = open(exponent, kTriples);
    ASSERT_TRUE(engine->hasChecksums());
    expectTripling(*engine, exponent, 1);
    expectTripling(*engine, exponent, 40);
    expectSquarings(*engine, exponent, 2);
  }
}

TEST_P(Tripling, ReportsABitOrAMultiplierThatChangesOnTheCard) {
  constexpr std::uint64_t kExponent = 60013;
  const std::function<void(kernels::Tripling&)> faults[] = {
      [](kernels::Tripling& tripling) { tripling.cells[0] ^= 4; },
      [](kernels::Tripling& tripling) { tripling.multiplier.value ^= 2; }};
  const auto device = std::make_shared<WatchedDevice>(makeHostDevice());
  const auto engine = open(kExponent, kTriples, device);
  auto& state = *reinterpret_cast<kernels::IterationState*>(device->buffers.front().data());
  for (const auto& fault : faults) {
    device->afterLaunch = [&, done = false](const gpu::KernelSource& /*kernel*/) mutable {
      if (state.ledger.audits == 1 && !std::exchange(done, true)) fault(state.tripling);
    };
    engine->write(0, randomResidue(kExponent, 1));
    const BatchReport report = engine->squareAndTriple(0, 4, 0b1001);
    EXPECT_LE(report.roundOff.max, kRoundOffLimit);
    EXPECT_NE(report.checksumFault, 0U);
    EXPECT_THROW(engine->read(0).get(), ChecksumFailure);
  }
}

TEST_P(Tripling, IsRefusedByAnEngineThatWasNotOpenedForIt) {
  const auto engine = open(70001);
  engine->write(0, 3);
  EXPECT_THROW(static_cast<void>(engine->squareAndTriple(0, 1, 1)), std::logic_error);
}

INSTANTIATE_TEST_SUITE_P(Each, Tripling, everyEngine(), engineName);

TEST(TriplingOnHost, GoesOnPastTheBitsThatTheCardHolds) {
  constexpr std::uint64_t kExponent = 19001;
  expectTripling(*makeCufftEngine(makeHostDevice(), kExponent, 1024, kTriples), kExponent,
                 kernels::Tripling::kMostSteps + 3);
}

TEST(TriplingOnHost, KeepsTheParitiesOfTheSquare) {
  kernels::Plan plan = kSmallHybridPlan;
  plan.usesParities = true;
  const std::uint64_t exponent = 20 * plan.words() + 1001;
  expectTripling(*makeFusedEngine(makeHostDevice(), exponent, plan, {}, kTriples), exponent, 12);
}

}  // namespace
}  // namespace culehmer::test
