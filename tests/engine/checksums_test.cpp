// Faults that round-off does not show, put into each GPU engine as its kernels run on the host.
#include <utility>

#include "engine/cufft/kernels/arguments.cuh"
#include "engine/dwt/word_layout.h"
#include "engine/fused/passes/arguments.cuh"
#include "tests/engine/gmp_oracle.h"
#include "tests/engine/host_engines.h"
#include "tests/engine/watched_device.h"

namespace culehmer::test {
namespace {

using Hybrid = kernels::Hybrid<kLargeTestPrime>;
using HybridPoint = Hybrid::Fields::Point;

constexpr std::uint64_t kExponent = 60013;  // so few bits a word that a small fault leaves no round-off
constexpr std::uint64_t kShift = 4321;
constexpr std::uint64_t kSteps = 4;

// What the arguments of the kernel that carries point to, in any engine.
struct Places {
  kernels::IterationState* state;
  long long* carries;  // on their way from block 0 to block 1
  const void* weights;
};

template <class A>
Places columnPlaces(const void* arguments) {
  const auto& column = *static_cast<const kernels::ColumnArguments<A>*>(arguments);
  return {column.state, column.mail.messages, column.taskWeights.forward};
}

class Checksums : public EngineOnHost {
 protected:
  void SetUp() override {
    device = std::make_shared<WatchedDevice>(makeHostDevice(
        BlockOrder::kRising, [this](const gpu::KernelSource& kernel, const void* arguments, int block) {
          if (fault && iterates(kernel) && block == 0) std::exchange(fault, {})(placesIn(arguments));
        }));
    engine = open(kExponent, {.checksums = true}, device);
  }

  static Places placesIn(const void* arguments) {
    if (GetParam() == "fused") return columnPlaces<kernels::Double>(arguments);
    if (GetParam() == "hybrid") return columnPlaces<Hybrid>(arguments);
    const auto& carry = *static_cast<const kernels::CarryArguments*>(arguments);
    return {carry.state, carry.edgeCarries + 1, carry.threadWeights.forward};
  }

  BatchReport run() {
    engine->write(0, randomResidue(kExponent, 1));
    return engine->squareMinusTwo(0, kSteps, kShift);
  }

  void expectOnlyTheChecksumsToFail(const BatchReport& report) const {
    EXPECT_LE(report.roundOff.max, kRoundOffLimit);
    EXPECT_NE(report.checksumFault, 0U);
    EXPECT_THROW(engine->read(0).get(), ChecksumFailure);
  }

  // Calls `change` on the points, once, when the first square has been taken and is about to be rounded.
  void atFirstSquare(const std::function<void(std::span<char>)>& change) const {
    const std::string_view last = GetParam() == "cufft" ? "pointwiseProduct" : "rowPass";
    device->afterLaunch = [this, change, last, done = false](const gpu::KernelSource& kernel) mutable {
      if (kernel.function.starts_with(last) && !std::exchange(done, true)) change(device->buffers.at(1));
    };
  }

  // The transforms are linear, and the square of 1 is a single term of 1. The hybrid's exact half takes
  // `exact`.
  BatchReport runWithTermOffBy(double amount, bool exact) {
    std::vector<char> one;
    atFirstSquare([&](std::span<char> points) { one.assign(points.begin(), points.end()); });
    engine->write(0, 1);
    static_cast<void>(engine->square(0, 1));
    atFirstSquare([&](std::span<char> points) {
      for (std::size_t at = 0; at < points.size(); at += sizeof(kernels::Complex)) {
        (GetParam() == "hybrid" ? addToHybrid : addToDouble)(&points[at], &one[at], amount, exact);
      }
    });
    return run();
  }

  static void addToDouble(void* to, const void* from, double amount, bool /*exact*/) {
    auto& point = *static_cast<kernels::Complex*>(to);
    const auto& one = *static_cast<const kernels::Complex*>(from);
    point = {point.re + amount * one.re, point.im + amount * one.im};
  }

  static void addToHybrid(void* to, const void* from, double amount, bool exact) {
    kernels::ComplexOf<float>& rough = *static_cast<HybridPoint*>(to);
    const kernels::ComplexOf<float>& roughOne = *static_cast<const HybridPoint*>(from);
    rough.re += static_cast<float>(amount * roughOne.re);
    rough.im += static_cast<float>(amount * roughOne.im);
    if (!exact) return;
    kernels::Modular<kLargeTestPrime>& point = *static_cast<HybridPoint*>(to);
    const kernels::Modular<kLargeTestPrime>& one = *static_cast<const HybridPoint*>(from);
    point = {static_cast<int>((0LL + point.re + one.re) % kLargeTestPrime),
             static_cast<int>((0LL + point.im + one.im) % kLargeTestPrime)};
  }

  // The step from one integer to the next, as rounding sees it.
  static double roundingStep() { return GetParam() == "hybrid" ? kLargeTestPrime : 1; }

  std::function<void(Places)> fault;  // strikes once, after the first block of an iteration's carry step
  std::shared_ptr<WatchedDevice> device;
  std::unique_ptr<Engine> engine;
};

TEST_P(Checksums, RaiseNoFalseAlarmAtTheMostAndFewestBits) {
  for (const std::uint64_t exponent : {19 * length() - 1, fewestBits() * length() + 1}) {
    const auto checked = open(exponent, {.checksums = true});
    ASSERT_TRUE(checked->hasChecksums());
    for (const std::uint64_t shift : {std::uint64_t{0}, std::uint64_t{1}, exponent - 1}) {
      expectLucasLehmerSteps(*checked, exponent, 3, shift);
    }
  }
}

TEST_P(Checksums, CatchATermThatIsOffByOne) { expectOnlyTheChecksumsToFail(runWithTermOffBy(1, true)); }

// For the hybrid, that is a term that is wrong by its prime.
TEST_P(Checksums, CatchATermThatIsOffByAWholeStepOfRounding) {
  expectOnlyTheChecksumsToFail(runWithTermOffBy(-roundingStep(), false));
}

TEST_P(Checksums, CatchAWordRoundedTheWrongWayAndGiveTheSameFaultAgain) {
  const BatchReport report = runWithTermOffBy(0.7 * roundingStep(), false);
  EXPECT_NEAR(report.roundOff.max, 0.3, 0.01);
  expectOnlyTheChecksumsToFail(report);
  EXPECT_EQ(runWithTermOffBy(0.7 * roundingStep(), false).checksumFault, report.checksumFault);
  EXPECT_EQ(runWithTermOffBy(0.3 * roundingStep(), false).checksumFault, 0U);
}

TEST_P(Checksums, CatchAChangedCarry) {
  fault = [](Places places) { places.carries[0] ^= 8; };
  expectOnlyTheChecksumsToFail(run());
}

TEST_P(Checksums, CatchAChangedTable) {
  fault = [](Places places) {
    void* const weight = const_cast<void*>(places.weights);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
    if (GetParam() == "hybrid") {
      auto& factor = *static_cast<kernels::Precise<Hybrid::Factor>*>(weight);
      factor = {2 * factor.high, 2 * factor.low, 2 * factor.exact % kLargeTestPrime, 0};
    } else {
      static_cast<kernels::Precise<double>*>(weight)->high *= 2;
    }
  };
  expectOnlyTheChecksumsToFail(run());
}

TEST_P(Checksums, CatchAChangedShiftOrSubtrahendOrCount) {
  const std::function<void(Places)> faults[] = {
      [](Places places) { places.state->shift ^= 1; },
      [](Places places) { places.state->shift += kernels::kChecksumBits; },
      [](Places places) { places.state->subtractsTwo = 0; },
      [](Places places) { places.state->current.subtrahendWord ^= 1; },
      [](Places places) { places.state->current.subtrahend ^= 4; },
      [](Places places) { places.state->ledger.audits ^= 1; }};
  for (const auto& one : faults) {
    fault = one;
    expectOnlyTheChecksumsToFail(run());
  }
}

TEST_P(Checksums, CatchASkippedIteration) {
  for (const std::uint64_t shift : {kShift, std::uint64_t{0}}) {
    device->afterLaunch = [this, carrySteps = 0](const gpu::KernelSource& kernel) mutable {
      if (iterates(kernel)) device->dropsWork = ++carrySteps == 1;
    };
    engine->write(0, randomResidue(kExponent, 1));
    expectOnlyTheChecksumsToFail(engine->squareMinusTwo(0, kSteps, shift));
  }
}

TEST_P(Checksums, CatchAWordThatChangesAtRestUntilItIsWrittenAgain) {
  EXPECT_EQ(run().checksumFault, 0U);
  device->buffers.back()[400] ^= 1;
  EXPECT_THROW(engine->read(0).get(), ChecksumFailure);
  expectOnlyTheChecksumsToFail(engine->squareMinusTwo(0, 1, 0));
  expectOnlyTheChecksumsToFail(engine->squareMinusTwo(0, 1, 0));
  EXPECT_EQ(run().checksumFault, 0U);
}

// Modulo 2^29 − 1, the two changes cancel.
TEST_P(Checksums, CatchTwoBitsThatChangeAtRest) {
  const WordLayout layout(kExponent, length());
  std::uint64_t other = 1;
  while (layout.firstBitOf(other) % kernels::kChecksumBits != 0) ++other;
  const auto spoil = [&] {
    auto* const words = reinterpret_cast<int*>(device->buffers.back().data());
    words[0] += 1;
    words[other] -= 1;
  };
  EXPECT_EQ(run().checksumFault, 0U);
  spoil();
  EXPECT_THROW(engine->read(0).get(), ChecksumFailure);
  expectOnlyTheChecksumsToFail(engine->squareMinusTwo(0, 1, 0));

  engine->write(0, randomResidue(kExponent, 2));
  spoil();
  expectOnlyTheChecksumsToFail(engine->squareMinusTwo(0, 1, 0));
}

TEST_P(Checksums, HandOverTheSealOfTheResidue) {
  static_cast<void>(run());
  const SealedResidue sealed = engine->readSealed(0).get();
  EXPECT_EQ(mpz_class(std::to_string(sealed.seal)), sealed.value % mpz_class(std::to_string(kSealModulus)));
}

// To the card, within it, and back; and the loop's state both ways.
TEST_P(Checksums, CatchAFaultInEachCopy) {
  const auto isCaught = [&] {
    try {
      engine->write(1, randomResidue(kExponent, 1));
      engine->copy(0, 1);
      const BatchReport report = engine->squareMinusTwo(0, kSteps, kShift);
      engine->read(0).get();
      return report.checksumFault != 0;
    } catch (const ChecksumFailure&) {
      return true;
    }
  };
  int copies = 0;
  device->afterCopy = [&](std::span<char>) { ++copies; };
  EXPECT_FALSE(isCaught());
  EXPECT_EQ(copies, 5);
  for (int spoilt = 0; spoilt < copies; ++spoilt) {
    device->afterCopy = [left = spoilt](std::span<char> copied) mutable {
      if (left-- == 0) copied[offsetof(kernels::Bookkeeping, shift)] ^= 1;
    };
    EXPECT_TRUE(isCaught()) << "copy " << spoilt;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Checksums, everyEngine(), engineName);

}  // namespace
}  // namespace culehmer::test
