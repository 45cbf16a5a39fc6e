// Flips single bits in every buffer of every GPU engine, at random moments while it runs on a real card.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <random>

#include "common/errors.h"
#include "cufftbench/choice/catalog.h"
#include "engine/gmp/gmp_engine.h"
#include "engine/spectra.h"
#include "gpu/kernel.h"
#include "tests/engine/card.h"
#include "tests/engine/gmp_oracle.h"
#include "tests/engine/watched_device.h"

namespace culehmer::test {
namespace {

constexpr std::uint64_t kExponent = 756839;
constexpr std::uint64_t kSteps = 17;  // one recording and a remainder
constexpr std::uint64_t kShift = 123456;

// Flips bits from a queue of its own, beside whatever else the card is running.
class Flipper {
 public:
  explicit Flipper(const gpu::Device& card)
      : queue_(card.openQueue()),
        awake_(queue_->stayAwake()),
        kernel_(*queue_,
                {.header = "gpu/kernel/intrinsics.cuh",
                 .function = "[](longlong3 flip) { idleFor(flip.z); atomicXor((unsigned*)flip.x, flip.y); }",
                 .argumentType = "longlong3",
                 .threads = 1},
                1) {}

  void start(std::span<char> buffer, std::size_t bit, long long afterCycles) {
    kernel_({.word = buffer.data() + bit / 32 * 4, .mask = 1LL << bit % 32, .afterCycles = afterCycles});
  }

  void finish() { queue_->finish(); }

 private:
  struct Flip {
    void* word;
    long long mask, afterCycles;
  };

  std::shared_ptr<gpu::Device> queue_;
  std::shared_ptr<void> awake_;
  gpu::Kernel<Flip> kernel_;
};

struct Outcomes {
  int harmless = 0, reported = 0, silent = 0;
};

constexpr std::size_t kSlots = 8;

// Terms by products, a convolution in place, and the product of its results.
BatchReport sweep(Spectra& spectra) {
  spectra.load(0, 0);
  for (Slot slot = 1; slot < kSlots; ++slot) spectra.multiply(slot, slot - 1, 0);
  spectra.convolve(std::array<Slot, 4>{2, 3, 4, 5}, std::array<Slot, 2>{0, 1},
                   std::array<Slot, 6>{2, 3, 4, 5, 6, 7});
  for (Slot slot = 3; slot <= 5; ++slot) spectra.multiply(2, 2, slot);
  spectra.store(0, 2);
  return spectra.finish();
}

// The batch that a workload stands for, from register 0 to register 0.
BatchReport work(Workload workload, Engine& engine, Spectra* spectra) {
  if (workload.keepsSpectra) return sweep(*spectra);
  if (workload.triples) return engine.squareAndTriple(0, kSteps, 0b1'0110'1110'0101'1001);
  return engine.squareMinusTwo(0, kSteps, kShift);
}

class Campaign {
 public:
  Campaign(const std::shared_ptr<gpu::Device>& card, const EngineFamily* family, Workload workload)
      : device_(std::make_shared<WatchedDevice>(card)),
        awake_(card->stayAwake()),
        flipper_(*card),
        choice_(Catalog(builtInFamilies(), card->info(), {}).best(kExponent, {family}).value()),
        workload_(workload) {
    const auto exact = makeGmpEngine(kExponent);
    exact->write(0, start_);
    static_cast<void>(work(workload, *exact, exact->openSpectra(kSlots).get()));
    expected_ = exact->read(0).get();
    openEngine();
  }

  [[nodiscard]] std::size_t buffers() const { return device_->buffers.size(); }
  [[nodiscard]] std::size_t bytesOf(std::size_t buffer) const { return device_->buffers[buffer].size(); }

  // A tenth of the flips come before the batch, and some after it.
  void flipOnce(std::size_t index, Outcomes& outcomes) {
    const std::span<char> buffer = device_->buffers[index];
    const std::size_t bit = random_() % (8 * buffer.size());
    const double moment = std::uniform_real_distribution(-0.1, 1.0)(random_);
    engine_->write(0, start_);
    flipper_.start(buffer, bit, static_cast<long long>(std::max(0.0, moment) * batchCycles_));
    if (moment < 0) flipper_.finish();
    const int spoiltBefore = outcomes.silent + outcomes.reported;
    runBatch(outcomes);
    // This mends a table. Any other buffer is written again before it is read, as a clean run confirms.
    flipper_.start(buffer, bit, 0);
    flipper_.finish();
    if (outcomes.silent + outcomes.reported != spoiltBefore && !runsClean()) openEngine();
  }

 private:
  void runBatch(Outcomes& outcomes) {
    try {
      const BatchReport report = work(workload_, *engine_, spectra_.get());
      flipper_.finish();
      if (report.roundOff.max > kRoundOffLimit || report.checksumFault != 0) {
        ++outcomes.reported;
      } else {
        ++(engine_->read(0).get() == expected_ ? outcomes.harmless : outcomes.silent);
      }
    } catch (const ChecksumFailure&) {
      ++outcomes.reported;
    } catch (const CardBusy&) {  // a carry that never came
      ++outcomes.reported;
    }
  }

  bool runsClean() {
    Outcomes outcomes;
    if (workload_.keepsSpectra) openSpectra();
    engine_->write(0, start_);
    runBatch(outcomes);
    return outcomes.harmless == 1;
  }

  // They never recover from a fault.
  void openSpectra() {
    spectra_.reset();
    device_->buffers.resize(enginesBuffers_);
    spectra_ = engine_->openSpectra(kSlots);
  }

  void openEngine() {
    constexpr double kCyclesPerSecond = 2e9;  // roughly, and rather too many
    spectra_.reset();
    engine_.reset();
    device_->buffers.clear();
    engine_ = choice_.open(device_, kExponent, workload_);
    engine_->write(0, start_);
    enginesBuffers_ = buffers();
    ASSERT_TRUE(runsClean());
    const auto start = std::chrono::steady_clock::now();
    static_cast<void>(work(workload_, *engine_, spectra_.get()));
    batchCycles_ =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() * kCyclesPerSecond;
  }

  std::shared_ptr<WatchedDevice> device_;
  std::shared_ptr<void> awake_;
  Flipper flipper_;
  EngineChoice choice_;
  Workload workload_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Spectra> spectra_;
  std::size_t enginesBuffers_ = 0;
  mpz_class start_ = randomResidue(kExponent, 1);
  mpz_class expected_;
  double batchCycles_ = 0;
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
};

class BitFlips : public OnCard, public testing::WithParamInterface<const EngineFamily*> {
 protected:
  [[nodiscard]] Outcomes flipEveryBuffer(Workload workload, int flipsInEach) const {
    Campaign campaign(card, GetParam(), workload);
    Outcomes all;
    for (std::size_t buffer = 0; buffer < campaign.buffers(); ++buffer) {
      Outcomes own;
      for (int i = 0; i < flipsInEach; ++i) campaign.flipOnce(buffer, own);
      fmt::print("buffer {:2}, {:7} bytes: {:4} harmless, {:4} reported, {:4} silent\n", buffer,
                 campaign.bytesOf(buffer), own.harmless, own.reported, own.silent);
      all = {all.harmless + own.harmless, all.reported + own.reported, all.silent + own.silent};
    }
    fmt::print("in all: {} harmless, {} reported, {} silent\n", all.harmless, all.reported, all.silent);
    return all;
  }
};

// The three engines have 47 buffers between them.
TEST_P(BitFlips, LeaveNoWrongResidueUnreported) {
  const Outcomes outcomes = flipEveryBuffer({.checksums = true}, 450);
  EXPECT_EQ(outcomes.silent, 0);
  EXPECT_GT(outcomes.reported, 0);
  EXPECT_GT(outcomes.harmless, 0);
}

TEST_P(BitFlips, LeaveNoWrongResidueUnreportedInEitherStageOfFactoring) {
  for (const Workload workload : {Workload{.triples = true}, Workload{.keepsSpectra = true}}) {
    const Outcomes outcomes = flipEveryBuffer(workload, 20);
    EXPECT_EQ(outcomes.silent, 0);
    EXPECT_GT(outcomes.reported, 0);
    EXPECT_GT(outcomes.harmless, 0);
  }
}

TEST_P(BitFlips, DoLeaveSomeWithoutChecksums) { EXPECT_GT(flipEveryBuffer({}, 100).silent, 0); }

INSTANTIATE_TEST_SUITE_P(Card, BitFlips, testing::ValuesIn(builtInFamilies()),
                         [](const auto& test) { return std::string(test.param->name()); });

}  // namespace
}  // namespace culehmer::test
