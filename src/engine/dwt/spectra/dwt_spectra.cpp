#include "engine/dwt/spectra/dwt_spectra.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>
#include <vector>

#include "engine/dwt/spectra/journal.h"

namespace culehmer {
namespace {

using kernels::kChecksumMask;

class DwtSpectra final : public Spectra {
 public:
  DwtSpectra(gpu::Device& device, const WordLayout& layout, Registers& registers, Pipeline& pipeline,
             std::size_t slots)
      : device_(device),
        layout_(layout),
        registers_(registers),
        scratch_(static_cast<Slot>(slots)),
        steps_(pipeline.openSpectra(slots + 1)),
        journal_(device),
        opening_(device, 1),
        constant_(device, layout.length()),
        holds_(slots, Holds::kNothing),
        checksums_(slots + 1) {}

  void load(Slot to, Register from) override {
    holds_.at(to) = Holds::kResidue;
    begin(to, registers_.at(from));
  }

  // The way back from a spectrum is that of a product, so it is multiplied by 1.
  void store(Register to, Slot from) override {
    carryIfSum(from);
    setConstant(scratch_, 1);
    Registers::Words& words = registers_.writable(to);
    steps_->multiply(scratch_, scratch_, from);
    Journal::Page* const page = pageFor({.to = scratch_, .a = from});
    steps_->end(scratch_, words.buffer, page);
    registers_.queueSeal(words, &page->lastSeal);
    words.checksum = checksumOfLastWords(audit().back());
    words.checksum.fault = report_.checksumFault;
  }

  void set(Slot to, int value) override {
    holds_.at(to) = Holds::kResidue;
    setConstant(to, value);
  }

  void copy(Slot to, Slot from) override {
    carryIfSum(from);
    holds_.at(to) = Holds::kResidue;
    if (to == from) return;
    audit();
    steps_->copy(to, from);
    checksums_[to] = checksums_[from];
  }

  void multiply(Slot to, Slot a, Slot b) override {
    carryIfSum(a);
    carryIfSum(b);
    holds_.at(to) = Holds::kResidue;
    steps_->multiply(to, a, b);
    steps_->carry(to, pageFor({.to = to, .a = a, .b = b}));
  }

  void convolve(std::span<const Slot> to, std::span<const Slot> taps, std::span<const Slot> terms) override {
    requireConvolution(to.size(), taps.size(), terms.size());
    if (std::ranges::max(to) >= holds_.size()) throw std::logic_error("a result has no slot");
    for (const std::span<const Slot> operands : {taps, terms}) {
      for (const Slot slot : operands) {
        if (slot != kZeroSlot) carryIfSum(slot);
      }
    }
    audit();
    steps_->convolve(to, taps, terms);
    convolveChecksums(to, checksumsOf(taps), checksumsOf(terms));
    for (const Slot slot : to) holds_[slot] = Holds::kSum;
  }

  BatchReport finish() override {
    audit();
    return {.roundOff = std::exchange(report_.roundOff, {}), .checksumFault = report_.checksumFault};
  }

 private:
  // A sum is carried only when it is first used, since its user may then find it in the cache.
  enum class Holds : std::uint8_t { kNothing, kResidue, kSum };

  // One that is queued. With no `b`, its terms are those of `a` alone.
  struct Product {
    Slot to = 0;
    Slot a = 0;
    Slot b = kZeroSlot;
  };

  void carryIfSum(Slot slot) {
    const Holds held = holds_.at(slot);
    if (held == Holds::kNothing) throw std::logic_error("a slot was used before it was written");
    if (held != Holds::kSum) return;
    steps_->transformBack(slot);
    steps_->carry(slot, pageFor({.to = slot, .a = slot}));
    holds_[slot] = Holds::kResidue;
  }

  void setConstant(Slot to, int value) {
    device_.copy(constant_.buffer.data(), &value, sizeof value);
    device_.finish();
    constant_.checksum = checksumOfOneWord(value);
    begin(to, constant_);
  }

  void begin(Slot to, Registers::Words& words) {
    audit();
    kernels::IterationState books{};
    opening_.upload(&books);
    steps_->begin(to, words.buffer, opening_.data());
    registers_.queueSeal(words, &opening_.data()->firstSeal);
    opening_.download(&books);
    note(to, auditFirstWords(books, words.checksum));
  }

  Journal::Page* pageFor(Product product) {
    if (journal_.isFull()) audit();
    queued_.push_back(product);
    return journal_.nextPage();
  }

  // Waits for all that is queued, and gives its pages. After it, every slot's checksum is known.
  std::span<const Journal::Page> audit() {
    const std::span<const Journal::Page> pages = journal_.read();
    const std::vector<Product> products = std::exchange(queued_, {});
    for (std::size_t i = 0; i < pages.size(); ++i) {
      requireNoStall(pages[i]);
      const auto [to, a, b] = products[i];
      const std::uint64_t expected = checksums_[a] * (b == kZeroSlot ? 1 : checksums_[b]);
      note(to, auditProduct(layout_, pages[i], expected));
      const double error = std::bit_cast<float>(pages[i].current.worstError);
      report_.roundOff += {.max = error, .sum = error, .sumOfSquares = error * error, .products = 1};
    }
    return pages;
  }

  void note(Slot slot, Audit found) {
    checksums_[slot] = found.spectrum;
    report_ += {.roundOff = {}, .checksumFault = found.fault};
  }

  [[nodiscard]] std::vector<std::uint64_t> checksumsOf(std::span<const Slot> slots) const {
    std::vector<std::uint64_t> checksums;
    for (const Slot slot : slots) checksums.push_back(slot == kZeroSlot ? 0 : checksums_[slot]);
    return checksums;
  }

  // S is linear, and that of a product's terms is the product of its factors'.
  void convolveChecksums(std::span<const Slot> to, const std::vector<std::uint64_t>& taps,
                         const std::vector<std::uint64_t>& terms) {
    for (std::size_t middle = taps.size() - 1; const Slot slot : to) {
      std::uint64_t sum = taps[0] * terms[middle];
      for (std::size_t k = 1; k < taps.size(); ++k)
        sum += kernels::foldChecksum(taps[k] * (terms[middle - k] + terms[middle + k]));
      checksums_[slot] = sum % kChecksumMask;
      ++middle;
    }
  }

  gpu::Device& device_;
  WordLayout layout_;
  Registers& registers_;
  Slot scratch_;  // one more than the caller has
  std::unique_ptr<SpectrumSteps> steps_;
  Journal journal_;
  gpu::Buffer<kernels::IterationState> opening_;  // the books of words that come from rest
  Registers::Words constant_;                     // all but the first are 0
  std::vector<Holds> holds_;
  std::vector<std::uint64_t> checksums_;  // S of each slot's words, or of its sum's terms, as last audited
  std::vector<Product> queued_;           // one for each page that has not been read
  BatchReport report_;
};

}  // namespace

std::uint64_t bytesBesideSlots(std::uint64_t length, Workload workload) {
  // A slot of their own, the factors of the mirror pairs, the words of a constant, and carries on their way.
  constexpr std::uint64_t kForWord = 8 + 4 + 4 + 2;
  constexpr std::uint64_t kJournalAndTables = std::uint64_t{8} << 20;
  return workload.keepsSpectra ? length * kForWord + kJournalAndTables : 0;
}

std::unique_ptr<Spectra> makeDwtSpectra(gpu::Device& device, const WordLayout& layout, Registers& registers,
                                        Pipeline& pipeline, std::size_t slots) {
  return std::make_unique<DwtSpectra>(device, layout, registers, pipeline, slots);
}

}  // namespace culehmer
