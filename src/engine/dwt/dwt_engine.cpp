#include "engine/dwt/dwt_engine.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/errors.h"
#include "engine/dwt/staging_pool.h"
#include "engine/dwt/word_checksum.h"
#include "gpu/kernel.h"

namespace culehmer {
namespace {

// A launch costs the CPU about as long as a short squaring takes the card, so squarings are replayed in runs.
// A long run lasts some milliseconds on the fastest cards; short ones make up most of the remainder.
constexpr std::uint64_t kShortRun = 16;

std::uint64_t longRun(std::uint64_t length) {
  constexpr std::uint64_t kWordsInRun = std::uint64_t{1} << 30;
  return std::clamp<std::uint64_t>(kWordsInRun / length, 2 * kShortRun, 512);
}

unsigned sealingBlocks(std::uint64_t length) {
  constexpr std::uint64_t kBlockWords = std::uint64_t{kernels::kSealThreads} * kernels::kSealRun;
  return static_cast<unsigned>((length + kBlockWords - 1) / kBlockWords);
}

class DwtEngine final : public Engine {
 public:
  DwtEngine(std::shared_ptr<gpu::Device> device, const WordLayout& layout, std::unique_ptr<Pipeline> pipeline,
            bool hasChecksums)
      : device_(std::move(device)),
        layout_(layout),
        pipeline_(std::move(pipeline)),
        hasChecksums_(hasChecksums),
        sealing_(*device_, sealingKernel(), sealingBlocks(layout.length())) {
    for (const std::uint64_t steps : {longRun(layout.length()), kShortRun}) {
      runs_.emplace_back(steps, device_->record([this, steps] { iterate(steps); }));
    }
  }

  [[nodiscard]] std::string_view name() const override { return pipeline_->name(); }
  [[nodiscard]] std::uint64_t length() const override { return layout_.length(); }
  [[nodiscard]] bool hasChecksums() const override { return hasChecksums_; }

  void write(Register to, const mpz_class& residue) override {
    const std::shared_ptr<int> words = staging_.take(*device_, length());
    Words& held = writable(to);
    held.checksum = splitWithChecksum(layout_, residue, {words.get(), length()});
    held.buffer.upload(words.get());
  }

  std::future<mpz_class> read(Register from) override {
    return readBy(from,
                  [isChecked = hasChecksums_](const WordLayout& layout, auto words, WordChecksum checksum) {
                    return isChecked ? joinWithChecksum(layout, words, checksum).value : layout.join(words);
                  });
  }

  std::future<SealedResidue> readSealed(Register from) override {
    return hasChecksums_ ? readBy(from, joinWithChecksum) : Engine::readSealed(from);
  }

  std::future<std::uint64_t> readLow64(Register from) override {
    if (hasChecksums_) return Engine::readLow64(from);
    return readBy(from,
                  [](const WordLayout& layout, auto words, WordChecksum) { return layout.joinLow64(words); });
  }

  void copy(Register to, Register from) override {
    const Words& source = registers_.at(from);
    if (to == from) return;
    writable(to).buffer.queueCopyFrom(source.buffer);
    writable(to).checksum = source.checksum;
  }

  BatchReport square(Register x, std::uint64_t count) override { return squareRepeatedly(x, count, {}); }

  BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t shift) override {
    return squareRepeatedly(x, count, shift % layout_.exponent());
  }

  BatchReport multiply(Register x, Register factor) override {
    if (hasChecksums_) throw std::logic_error("an engine with checksums was asked for a product");
    Words& words = registers_.at(x);
    const kernels::IterationState start = startState(words, {});
    pipeline_->begin(registers_.at(factor).buffer);
    pipeline_->keepFactor();
    pipeline_->begin(words.buffer);
    pipeline_->multiply();
    pipeline_->endProduct(words.buffer);
    return awaitReport(words, start, 1);
  }

 private:
  struct Words {
    Words(gpu::Device& device, std::size_t length) : buffer(device, length) {}

    gpu::Buffer<int> buffer;
    WordChecksum checksum;
  };

  template <class Join>
  std::future<std::invoke_result_t<Join, WordLayout, std::span<const int>, WordChecksum>> readBy(
      Register from, Join join) {
    std::shared_ptr<int> words = staging_.take(*device_, length());
    const Words& held = registers_.at(from);
    held.buffer.download(words.get());
    return std::async(std::launch::deferred,
                      [join, layout = layout_, checksum = held.checksum, words = std::move(words)] {
                        return join(layout, std::span<const int>(words.get(), layout.length()), checksum);
                      });
  }

  Words& writable(Register x) { return registers_.try_emplace(x, *device_, length()).first->second; }

  void iterate(std::uint64_t steps) {
    for (std::uint64_t i = 0; i < steps; ++i) {
      pipeline_->square();
      pipeline_->carry();
    }
  }

  BatchReport squareRepeatedly(Register x, std::uint64_t count, std::optional<std::uint64_t> shift) {
    if (count == 0) return {};
    Words& words = registers_.at(x);
    const kernels::IterationState start = startState(words, shift);
    pipeline_->begin(words.buffer);
    queueSeal(words,
              &pipeline_->state().data()->firstSeal);  // after they are read, so that no moment is left out
    std::uint64_t left = count - 1;
    for (const auto& [steps, replay] : runs_) {
      for (; left >= steps; left -= steps) replay();
    }
    iterate(left);
    pipeline_->square();
    pipeline_->end(words.buffer);
    queueSeal(words, &pipeline_->state().data()->lastSeal);
    return awaitReport(words, start, count);
  }

  void queueSeal(const Words& words, kernels::SealSums* sums) {
    if (!hasChecksums_) return;
    sealing_({.words = words.buffer.data(),
              .sums = sums,
              .exponent = layout_.exponent(),
              .length = layout_.length(),
              .phases = layout_.geometry().phases});
  }

  // A shift is given only where 2 is to be subtracted.
  kernels::IterationState startState(const Words& words, std::optional<std::uint64_t> shift) {
    kernels::IterationState state{};
    state.exponent = layout_.exponent();
    state.length = layout_.length();
    state.shift = shift.value_or(0);
    state.subtractsTwo = shift ? 1 : 0;
    state.current.sequence = sequence_;
    openLedger(layout_, state, words.checksum);
    pipeline_->state().upload(&state);
    return state;
  }

  BatchReport awaitReport(Words& words, const kernels::IterationState& start, std::uint64_t products) {
    kernels::IterationState state{};
    pipeline_->state().download(&state);
    sequence_ = state.current.sequence;
    if (state.stalled != 0) throw CardBusy("the card did not pass on a carry in time; try --engine cufft");
    if (hasChecksums_) words.checksum = closeLedger(words.checksum, start, state, products);
    state.noteError(std::bit_cast<float>(state.current.worstError));
    return {{.max = state.maxError,
             .sum = state.errorSum,
             .sumOfSquares = state.errorSumOfSquares,
             .products = products},
            words.checksum.fault};
  }

  std::shared_ptr<gpu::Device> device_;
  WordLayout layout_;
  std::unique_ptr<Pipeline> pipeline_;
  bool hasChecksums_;
  gpu::Kernel<kernels::SealArguments> sealing_;
  std::vector<std::pair<std::uint64_t, gpu::Recording>> runs_;  // the longest first
  std::map<Register, Words> registers_;
  StagingPool staging_;
  unsigned sequence_ = 0;
};

}  // namespace

gpu::KernelSource sealingKernel() {
  return {.header = "engine/dwt/kernels/sealing.cuh",
          .function = "addUpSeal",
          .argumentType = "SealArguments",
          .threads = kernels::kSealThreads};
}

std::unique_ptr<Engine> makeDwtEngine(std::shared_ptr<gpu::Device> device, const WordLayout& layout,
                                      std::unique_ptr<Pipeline> pipeline, bool hasChecksums) {
  return std::make_unique<DwtEngine>(std::move(device), layout, std::move(pipeline), hasChecksums);
}

}  // namespace culehmer
