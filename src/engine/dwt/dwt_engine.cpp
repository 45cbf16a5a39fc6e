#include "engine/dwt/dwt_engine.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/dwt/registers.h"
#include "engine/dwt/spectra/dwt_spectra.h"
#include "engine/dwt/staging_pool.h"
#include "engine/dwt/word_checksum.h"

namespace culehmer {
namespace {

// A launch costs the CPU about as long as a short squaring takes the card, so squarings are replayed in runs.
// A long run lasts some milliseconds on the fastest cards; short ones make up most of the remainder.
constexpr std::uint64_t kShortRun = 16;

std::uint64_t longRun(std::uint64_t length) {
  constexpr std::uint64_t kWordsInRun = std::uint64_t{1} << 30;
  return std::clamp<std::uint64_t>(kWordsInRun / length, 2 * kShortRun, 512);
}

class DwtEngine final : public Engine {
 public:
  DwtEngine(std::shared_ptr<gpu::Device> device, const WordLayout& layout, std::unique_ptr<Pipeline> pipeline,
            Workload workload)
      : device_(std::move(device)),
        layout_(layout),
        pipeline_(std::move(pipeline)),
        workload_(workload),
        registers_(*device_, layout) {
    for (const std::uint64_t steps : {longRun(layout.length()), kShortRun}) {
      runs_.emplace_back(steps, device_->record([this, steps] { iterate(steps); }));
    }
  }

  [[nodiscard]] std::string_view name() const override { return pipeline_->name(); }
  [[nodiscard]] std::uint64_t length() const override { return layout_.length(); }
  [[nodiscard]] bool hasChecksums() const override { return workload_.hasChecksums(); }

  void write(Register to, const mpz_class& residue) override {
    const std::shared_ptr<int> words = staging_.take(*device_, length());
    Words& held = registers_.writable(to);
    held.checksum = splitWithChecksum(layout_, residue, {words.get(), length()});
    held.buffer.upload(words.get());
  }

  std::future<mpz_class> read(Register from) override {
    return readBy(from,
                  [isChecked = hasChecksums()](const WordLayout& layout, auto words, WordChecksum checksum) {
                    return isChecked ? joinWithChecksum(layout, words, checksum).value : layout.join(words);
                  });
  }

  std::future<SealedResidue> readSealed(Register from) override {
    return hasChecksums() ? readBy(from, joinWithChecksum) : Engine::readSealed(from);
  }

  std::future<std::uint64_t> readLow64(Register from) override {
    if (hasChecksums()) return Engine::readLow64(from);
    return readBy(from,
                  [](const WordLayout& layout, auto words, WordChecksum) { return layout.joinLow64(words); });
  }

  void copy(Register to, Register from) override {
    const Words& source = registers_.at(from);
    if (to == from) return;
    registers_.writable(to).buffer.queueCopyFrom(source.buffer);
    registers_.writable(to).checksum = source.checksum;
  }

  BatchReport square(Register x, std::uint64_t count) override {
    Words& words = registers_.at(x);
    return squareRepeatedly(words, count, startState(words));
  }

  BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t shift) override {
    Words& words = registers_.at(x);
    return squareRepeatedly(words, count, startState(words, shift % layout_.exponent()));
  }

  BatchReport multiply(Register x, Register factor) override {
    Words& words = registers_.at(x);
    const kernels::IterationState start = keepFactor(words, factor);
    queueProduct(words, 0);
    return awaitReport(words, start, 1);
  }

  BatchReport squareAndMultiply(Register x, std::uint64_t count, const mpz_class& bits,
                                Register factor) override {
    Words& words = registers_.at(x);
    const kernels::IterationState start = keepFactor(words, factor);
    std::uint64_t owed = 0;
    for (auto bit = static_cast<mp_bitcnt_t>(count); bit-- != 0;) {
      ++owed;
      if (mpz_tstbit(bits.get_mpz_t(), bit) != 0) queueProduct(words, std::exchange(owed, 0));
    }
    if (owed != 0) queueSquarings(words, owed);
    return awaitReport(words, start, count + mpz_popcount(bits.get_mpz_t()));
  }

  BatchReport squareAndTriple(Register x, std::uint64_t count, const mpz_class& bits) override {
    if (!workload_.triples) return Engine::squareAndTriple(x, count, bits);
    Words& words = registers_.at(x);
    BatchReport report;
    while (count != 0) {
      const auto steps = static_cast<unsigned>(std::min<std::uint64_t>(count, kernels::Tripling::kMostSteps));
      count -= steps;
      kernels::IterationState start = startState(words);
      setTripling(start, steps, bits >> static_cast<mp_bitcnt_t>(count));
      report += squareRepeatedly(words, steps, start);
    }
    return report;
  }

  std::unique_ptr<Spectra> openSpectra(std::size_t slots) override {
    if (!workload_.keepsSpectra) return Engine::openSpectra(slots);
    return makeDwtSpectra(*device_, layout_, registers_, *pipeline_, slots);
  }

 private:
  using Words = Registers::Words;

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

  void iterate(std::uint64_t steps) {
    for (std::uint64_t i = 0; i < steps; ++i) {
      pipeline_->square();
      pipeline_->carry();
    }
  }

  // From points to points.
  void replay(std::uint64_t count) {
    for (const auto& [steps, run] : runs_) {
      for (; count >= steps; count -= steps) run();
    }
    iterate(count);
  }

  // From words to words, for a count of 1 or more.
  void queueSquarings(Words& words, std::uint64_t count) {
    kernels::IterationState* const state = pipeline_->state().data();
    pipeline_->begin(words.buffer);
    // After they are read, so that no moment is left out.
    if (hasChecksums()) registers_.queueSeal(words, &state->firstSeal);
    replay(count - 1);
    pipeline_->square();
    pipeline_->end(words.buffer);
    if (hasChecksums()) registers_.queueSeal(words, &state->lastSeal);
  }

  BatchReport squareRepeatedly(Words& words, std::uint64_t count, const kernels::IterationState& start) {
    if (count == 0) return {};
    pipeline_->state().upload(&start);
    queueSquarings(words, count);
    return awaitReport(words, start, count);
  }

  // Starts a call that has products.
  kernels::IterationState keepFactor(const Words& words, Register factor) {
    if (hasChecksums()) throw std::logic_error("an engine with checksums was asked for a product");
    const kernels::IterationState start = startState(words);
    pipeline_->state().upload(&start);
    pipeline_->begin(registers_.at(factor).buffer);
    pipeline_->keepFactor();
    return start;
  }

  // From words to words: so many squarings, and then a product by the kept factor.
  void queueProduct(Words& words, std::uint64_t squarings) {
    pipeline_->begin(words.buffer);
    replay(squarings);
    pipeline_->multiply();
    pipeline_->endProduct(words.buffer);
  }

  // A shift is given only where 2 is to be subtracted.
  [[nodiscard]] kernels::IterationState startState(const Words& words,
                                                   std::optional<std::uint64_t> shift = {}) const {
    kernels::IterationState state{};
    state.exponent = layout_.exponent();
    state.length = layout_.length();
    state.shift = shift.value_or(0);
    state.subtractsTwo = shift ? 1 : 0;
    state.current.sequence = sequence_;
    openLedger(layout_, state, words.checksum);
    return state;
  }

  BatchReport awaitReport(Words& words, const kernels::IterationState& start, std::uint64_t products) {
    kernels::IterationState state{};
    pipeline_->state().download(&state);
    sequence_ = state.current.sequence;
    requireNoStall(state);
    if (hasChecksums()) words.checksum = closeLedger(words.checksum, start, state, products);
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
  Workload workload_;
  Registers registers_;
  std::vector<std::pair<std::uint64_t, gpu::Recording>> runs_;  // the longest first
  StagingPool staging_;
  unsigned sequence_ = 0;
};

}  // namespace

std::unique_ptr<Engine> makeDwtEngine(std::shared_ptr<gpu::Device> device, const WordLayout& layout,
                                      std::unique_ptr<Pipeline> pipeline, Workload workload) {
  return std::make_unique<DwtEngine>(std::move(device), layout, std::move(pipeline), workload);
}

}  // namespace culehmer
