#include "engine/dwt/dwt_engine.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "common/errors.h"
#include "engine/dwt/staging_pool.h"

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
  DwtEngine(std::shared_ptr<gpu::Device> device, const WordLayout& layout, std::unique_ptr<Pipeline> pipeline)
      : device_(std::move(device)), layout_(layout), pipeline_(std::move(pipeline)) {
    for (const std::uint64_t steps : {longRun(layout.length()), kShortRun}) {
      runs_.emplace_back(steps, device_->record([this, steps] { iterate(steps); }));
    }
  }

  [[nodiscard]] std::string_view name() const override { return pipeline_->name(); }
  [[nodiscard]] std::uint64_t length() const override { return layout_.length(); }

  void write(Register to, const mpz_class& residue) override {
    const std::shared_ptr<int> words = staging_.take(*device_, length());
    layout_.split(residue, {words.get(), length()});
    writable(to).upload(words.get());
  }

  std::future<mpz_class> read(Register from) override { return readBy(&WordLayout::join, from); }

  std::future<std::uint64_t> readLow64(Register from) override {
    return readBy(&WordLayout::joinLow64, from);
  }

  void copy(Register to, Register from) override {
    const gpu::Buffer<int>& source = registers_.at(from);
    if (to != from) writable(to).queueCopyFrom(source);
  }

  BatchReport square(Register x, std::uint64_t count) override { return squareRepeatedly(x, count, {}); }

  BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t shift) override {
    return squareRepeatedly(x, count, shift % layout_.exponent());
  }

  BatchReport multiply(Register x, Register factor) override {
    startState({});
    pipeline_->begin(registers_.at(factor));
    pipeline_->keepFactor();
    pipeline_->begin(registers_.at(x));
    pipeline_->multiply();
    pipeline_->end(registers_.at(x));
    return awaitReport(1);
  }

 private:
  template <class Value>
  std::future<Value> readBy(Value (WordLayout::*join)(std::span<const int>) const, Register from) {
    std::shared_ptr<int> words = staging_.take(*device_, length());
    registers_.at(from).download(words.get());
    return std::async(std::launch::deferred, [join, layout = layout_, words = std::move(words)] {
      return (layout.*join)({words.get(), layout.length()});
    });
  }

  gpu::Buffer<int>& writable(Register x) {
    return registers_.try_emplace(x, *device_, length()).first->second;
  }

  void iterate(std::uint64_t steps) {
    for (std::uint64_t i = 0; i < steps; ++i) {
      pipeline_->square();
      pipeline_->carry();
    }
  }

  BatchReport squareRepeatedly(Register x, std::uint64_t count, std::optional<std::uint64_t> shift) {
    if (count == 0) return {};
    startState(shift);
    pipeline_->begin(registers_.at(x));
    std::uint64_t left = count - 1;
    for (const auto& [steps, replay] : runs_) {
      for (; left >= steps; left -= steps) replay();
    }
    iterate(left);
    pipeline_->square();
    pipeline_->end(registers_.at(x));
    return awaitReport(count);
  }

  // A shift is given only where 2 is to be subtracted.
  void startState(std::optional<std::uint64_t> shift) {
    kernels::IterationState state{};
    state.exponent = layout_.exponent();
    state.length = layout_.length();
    state.shift = shift.value_or(0);
    state.subtractsTwo = shift ? 1 : 0;
    state.current.sequence = sequence_;
    pipeline_->state().upload(&state);
  }

  BatchReport awaitReport(std::uint64_t products) {
    kernels::IterationState state{};
    pipeline_->state().download(&state);
    sequence_ = state.current.sequence;
    if (state.stalled != 0) throw CardBusy("the card did not pass on a carry in time; try --engine cufft");
    state.noteError(std::bit_cast<double>(std::int64_t{state.current.worstError} << 32));
    return {{.max = state.maxError,
             .sum = state.errorSum,
             .sumOfSquares = state.errorSumOfSquares,
             .products = products}};
  }

  std::shared_ptr<gpu::Device> device_;
  WordLayout layout_;
  std::unique_ptr<Pipeline> pipeline_;
  std::vector<std::pair<std::uint64_t, gpu::Recording>> runs_;  // the longest first
  std::map<Register, gpu::Buffer<int>> registers_;
  StagingPool staging_;
  unsigned sequence_ = 0;
};

}  // namespace

std::unique_ptr<Engine> makeDwtEngine(std::shared_ptr<gpu::Device> device, const WordLayout& layout,
                                      std::unique_ptr<Pipeline> pipeline) {
  return std::make_unique<DwtEngine>(std::move(device), layout, std::move(pipeline));
}

}  // namespace culehmer
