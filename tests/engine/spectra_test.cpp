// Kept spectra, on each GPU engine as its kernels run on the host.
#include "engine/spectra.h"

#include <array>
#include <stdexcept>

#include "common/errors.h"
#include "engine/convolution/lengths_across.h"
#include "math/mersenne.h"
#include "tests/engine/gmp_oracle.h"
#include "tests/engine/host_engines.h"
#include "tests/engine/watched_device.h"

namespace culehmer::test {
namespace {

constexpr Workload kKeeps{.keepsSpectra = true};

class KeptSpectra : public EngineOnHost {
 protected:
  static constexpr std::uint64_t kExponent = 60013;

  // Products, and then a convolution in place whose results are multiplied together.
  static mpz_class sweep(Engine& engine, Spectra& spectra, const std::function<void()>& halfway = [] {}) {
    engine.write(0, randomResidue(kExponent, 1));
    spectra.load(0, 0);
    for (Slot slot = 1; slot < 5; ++slot) spectra.multiply(slot, slot - 1, 0);
    spectra.convolve(std::array<Slot, 2>{2, 3}, std::array<Slot, 2>{0, 1}, std::array<Slot, 4>{2, 3, 4, 1});
    halfway();
    spectra.multiply(2, 2, 3);
    spectra.multiply(2, 2, 4);
    spectra.store(0, 2);
    return engine.read(0).get();
  }

  static mpz_class afterSweep() {
    const Mersenne ring(kExponent);
    std::vector<mpz_class> x{randomResidue(kExponent, 1)};
    while (x.size() < 5) x.push_back(ring.reduce(x.back() * x.front()));
    return ring.reduce((x[0] * x[3] + x[1] * (x[2] + x[4])) * (x[0] * x[4] + x[1] * (x[3] + x[1])) * x[4]);
  }
};

TEST_P(KeptSpectra, MultiplyAsGmpDoesAtTheMostAndFewestBits) {
  for (const std::uint64_t exponent : {19 * length() - 1, fewestBits() * length() + 1})
    expectKeptProducts(*open(exponent, kKeeps), exponent);
}

TEST_P(KeptSpectra, ConvolveAsGmpDoes) {
  for (const std::uint64_t exponent : {18 * length() + 1, fewestBits() * length() + 1}) {
    const auto engine = open(exponent, kKeeps);
    expectConvolution(*engine, exponent, 1, 1, 2);
    expectConvolution(*engine, exponent, 9, 64, 12);
  }
}

TEST_P(KeptSpectra, ReportAKernelThatDoesNotRun) {
  const auto device = std::make_shared<WatchedDevice>(makeHostDevice());
  const auto engine = open(kExponent, kKeeps, device);
  const auto isReported = [&](int dropped) {
    const auto spectra = engine->openSpectra(5);
    int launches = 0;
    device->afterLaunch = [&](const gpu::KernelSource&) { device->dropsWork = ++launches == dropped; };
    bool isRight = false;
    try {
      isRight = sweep(*engine, *spectra) == afterSweep();
      EXPECT_TRUE(isRight) << "launch " << dropped;
    } catch (const ChecksumFailure&) {
      EXPECT_NE(spectra->finish().checksumFault, 0U);
    } catch (const CardBusy&) {  // NOLINT(bugprone-empty-catch): a carry that never came is a report too
    }
    device->afterLaunch = {};
    device->dropsWork = false;
    return !isRight;
  };
  EXPECT_FALSE(isReported(0));
  for (const int dropped : {2, 5, 6, 11, 14}) EXPECT_TRUE(isReported(dropped)) << dropped;
}

// One spectrum in the place of another leaves no round-off.
TEST_P(KeptSpectra, ReportASumOrAFactorThatChangesAtRest) {
  const auto device = std::make_shared<WatchedDevice>(makeHostDevice());
  const auto engine = open(kExponent, kKeeps, device);
  for (const auto& [to, from] : {std::pair{3, 2}, std::pair{4, 1}}) {
    const std::size_t before = device->buffers.size();
    const auto spectra = engine->openSpectra(5);
    const std::span<char> slab = device->buffers.at(before);
    const std::size_t bytes = slab.size() / 6;
    const auto spoil = [&] { std::ranges::copy(slab.subspan(from * bytes, bytes), &slab[to * bytes]); };
    EXPECT_THROW(sweep(*engine, *spectra, spoil), ChecksumFailure);
    const BatchReport report = spectra->finish();
    EXPECT_LE(report.roundOff.max, kRoundOffLimit);
    EXPECT_NE(report.checksumFault, 0U);
    EXPECT_EQ(spectra->finish().checksumFault, report.checksumFault);
  }
}

TEST_P(KeptSpectra, ReportARegisterThatChangedBeforeItWasLoaded) {
  const auto device = std::make_shared<WatchedDevice>(makeHostDevice());
  const auto engine = open(kExponent, kKeeps, device);
  const auto spectra = engine->openSpectra(1);
  engine->write(0, randomResidue(kExponent, 1));
  device->buffers.back()[400] ^= 1;
  spectra->load(0, 0);
  EXPECT_NE(spectra->finish().checksumFault, 0U);
}

TEST_P(KeptSpectra, RefuseWhatTheyDoNotHave) {
  const auto engine = open(kExponent, kKeeps);
  const auto spectra = engine->openSpectra(2);
  spectra->set(0, 1);
  EXPECT_THROW(spectra->multiply(0, 0, 1), std::logic_error);
  EXPECT_THROW(spectra->multiply(2, 0, 0), std::logic_error);
  const std::vector<Slot> tooMany(kernels::kLongestAcross + 1, 0);
  EXPECT_THROW(spectra->convolve(tooMany, std::array<Slot, 1>{0}, tooMany), std::logic_error);
}

INSTANTIATE_TEST_SUITE_P(Each, KeptSpectra, everyEngine(), engineName);

// Its rows have four stages, which take several rounds, and a number of inner tasks that fills no cache line.
TEST(KeptSpectraOnHost, AgreeWithGmpInAnotherShape) {
  constexpr kernels::Plan kPlan{{2, 6, 1, 4, 4, 64, 1}, {3, 5, 3, 4, 2, 32, 1}, kernels::kDouble};
  const std::uint64_t exponent = 17 * kPlan.words() + 1237;
  const auto engine = makeFusedEngine(makeHostDevice(), exponent, kPlan, {}, kKeeps);
  expectKeptProducts(*engine, exponent);
  expectConvolution(*engine, exponent, 2, 4, 5);
}

TEST(JournalOnHost, GoesOnPastItsLastPage) {
  constexpr unsigned kProducts = 260;
  const auto engine = makeFusedEngine(makeHostDevice(), 60013, kSmallPlan, {}, kKeeps);
  const auto spectra = engine->openSpectra(2);
  spectra->set(0, 1);
  spectra->set(1, 3);
  for (unsigned i = 0; i < kProducts; ++i) spectra->multiply(0, 0, 1);
  const BatchReport report = spectra->finish();
  EXPECT_EQ(report.roundOff.products, kProducts);
  EXPECT_EQ(report.checksumFault, 0U);
  spectra->store(0, 0);
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 3, kProducts);
  EXPECT_EQ(engine->read(0).get(), power);
}

TEST(ConvolutionOnHost, AgreesWithGmpAtEveryLength) {
  constexpr std::uint64_t kExponent = 15013;
  const auto engine = makeCufftEngine(makeHostDevice(), kExponent, 1024, kKeeps);
  for (unsigned length = 2 * kernels::kShortestAcross; length <= kernels::kLongestAcross; length *= 2)
    expectConvolution(*engine, kExponent, length / 4, length - 1, 20);
}

TEST(ConvolutionOnHost, RoundsNoWorseThanASquareWithTheBitsThatItSpares) {
  constexpr unsigned kTaps = 25;
  constexpr unsigned kTerms = 64;
  for (const kernels::Plan& plan : {kSmallPlan, kSmallHybridPlan}) {
    const auto openAt = [&](std::uint64_t exponent) {
      return makeFusedEngine(makeHostDevice(), exponent, plan, {}, kKeeps);
    };
    const std::uint64_t full = 20 * plan.words() + 1001;
    const auto squarer = openAt(full);
    squarer->write(0, randomResidue(full, 1));
    const double ofSquares = squarer->square(0, 7).roundOff.max;
    const auto spared = full - static_cast<std::uint64_t>(spareBitsFor(kTaps) * plan.words());
    const double ofSums = expectConvolution(*openAt(spared), spared, kTaps, kTerms, kTaps + kTerms);
    EXPECT_LE(ofSums, ofSquares);
    EXPECT_GT(ofSums, ofSquares / 3);
  }
}

TEST(MostTerms, FollowTheSharedMemoryAndThePrime) {
  gpu::DeviceInfo card = hostDeviceInfo();
  EXPECT_EQ(mostTermsAcross(card), 2048);
  EXPECT_EQ(mostTermsAcross(card, 3 * 256 - 1), 256);
  for (const auto& [kibibytes, terms] : {std::pair{99, 512}, std::pair{64, 512}, std::pair{48, 256}}) {
    card.sharedBytesPerBlock = std::size_t{1024} * kibibytes;
    EXPECT_EQ(mostTermsAcross(card), terms);
  }
}

}  // namespace
}  // namespace culehmer::test
