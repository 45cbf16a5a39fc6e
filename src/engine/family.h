// What a GPU engine is, to the code that chooses, measures and opens it. No other code outside src/engine
// knows one GPU engine from another.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.h"
#include "gpu/device.h"

namespace culehmer {

inline constexpr std::uint64_t kK = 1024;  // words

// A variant is another plan for the same length, which another card may prefer. All give the same residues.
// Only its family can read its text, which has no blanks.
inline constexpr std::string_view kUsualVariant = "usual";

struct FamilyTraits {
  std::string_view name;         // as `--engine` takes it, and as its engines give it
  std::uint64_t fewestBits = 0;  // in a word

  // Bits in a word at a length of 4M: a number that is safe for a length that has not been measured, and one
  // that no length reaches.
  double cautiousBits = 0;
  double boldestBits = 0;

  // Double-precision operations for each word of an iteration. They set the pace on cards made for games.
  double doubleOperations = 0;

  bool hasVariants = false;  // for a search to try

  // Its round-off differs from one card and library to the next, so the limits that a tuning file gives
  // count.
  bool limitsVary = false;

  // It has only ever won where no other family has a length, so it is timed and self-tested only there.
  bool isLastResort = false;

  // The lengths in CUDALucas's tuning files are likely to be fast for it too.
  bool followsCudaLucas = false;
};

struct RatedLength {
  std::uint64_t length = 0;  // in words
  std::uint64_t largestExponent = 0;
  double microseconds = 0;  // for an iteration on an H200 or H100
  bool isMeasured = true;   // or else estimated from shorter lengths
};

// As in EngineOutlook. An engine that keeps no spectra has zeros.
struct SpectraTraits {
  std::uint64_t slotBytes = 0;
  std::size_t mostTerms = 0;
  double productCost = 0;
  double convolutionCost = 0;
};

// One GPU engine at all of its lengths. A family is a constant, and any thread may use it.
class EngineFamily {
 public:
  explicit EngineFamily(const FamilyTraits& traits) : traits_(traits) {}
  EngineFamily(const EngineFamily&) = delete;
  EngineFamily& operator=(const EngineFamily&) = delete;
  virtual ~EngineFamily() = default;

  [[nodiscard]] const FamilyTraits& traits() const { return traits_; }
  [[nodiscard]] std::string_view name() const { return traits_.name; }

  // The exponents that a length holds at the traits' cautious and boldest bits.
  [[nodiscard]] std::uint64_t cautiousExponent(std::uint64_t length) const;
  [[nodiscard]] std::uint64_t boldestExponent(std::uint64_t length) const;

  // Every length that it has on some card, in rising order.
  [[nodiscard]] virtual std::vector<std::uint64_t> lengths() const = 0;

  // False for a length that it does not have.
  [[nodiscard]] virtual bool runsOn(std::uint64_t length, const gpu::DeviceInfo& card) const = 0;

  // The lengths that run on this card and are worth choosing from, in rising order.
  [[nodiscard]] virtual std::vector<RatedLength> ratings(const gpu::DeviceInfo& card) const = 0;

  // The most that it takes of the card's memory, but for the slots of its spectra.
  [[nodiscard]] virtual std::uint64_t bytesNeeded(std::uint64_t length, Workload workload) const = 0;

  // For a length that runs on the card, and a workload that keeps spectra.
  [[nodiscard]] virtual SpectraTraits spectraTraits(std::uint64_t /*length*/, std::string_view /*variant*/,
                                                    const gpu::DeviceInfo& /*card*/) const {
    return {};
  }

  // Whether the libraries that it needs are there. To find out may take a moment.
  [[nodiscard]] virtual bool isInstalled(gpu::Device& /*device*/) const { return true; }

  [[nodiscard]] virtual bool isVariant(std::string_view text) const { return text == kUsualVariant; }

  // For a length that runs on the card.
  [[nodiscard]] virtual bool variantRunsOn(std::uint64_t /*length*/, std::string_view variant,
                                           const gpu::DeviceInfo& /*card*/) const {
    return variant == kUsualVariant;
  }

  // What a search should try next, the likeliest first. The very first is the variant itself, spelt out in
  // full.
  [[nodiscard]] virtual std::vector<std::string> variantsNear(std::uint64_t /*length*/,
                                                              std::string_view /*variant*/,
                                                              const gpu::DeviceInfo& /*card*/) const {
    return {};
  }

  // The variants that its built-in table should have for a length, if `best` is the fastest: see tableRow.
  [[nodiscard]] virtual std::vector<std::string> variantsForTable(std::uint64_t /*length*/,
                                                                  std::string_view /*best*/) const {
    return {};
  }

  // One of those, as that table's source spells it.
  [[nodiscard]] virtual std::string tableRow(const RatedLength& /*rated*/,
                                             std::string_view /*variant*/) const {
    return {};
  }

  // These two need a length and a variant that run on the card. The kernels are those that the workload will
  // compile.
  [[nodiscard]] virtual std::vector<gpu::KernelSource> kernels(std::uint64_t length, std::string_view variant,
                                                               const gpu::DeviceInfo& card,
                                                               Workload workload) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Engine> open(std::uint64_t length, std::string_view variant,
                                                     std::shared_ptr<gpu::Device> device,
                                                     std::uint64_t exponent, Workload workload) const = 0;

 private:
  FamilyTraits traits_;
};

// The GPU engines that a program has. The order counts: a prime is confirmed by the first family, other than
// the one that found it, that can run its exponent.
using Families = std::vector<const EngineFamily*>;

Families builtInFamilies();

// Null if there is none.
const EngineFamily* familyNamed(const Families& families, std::string_view name);

// The exponent that `length` words hold with the round-off that 4M words have at `bitsAt4M` each.
std::uint64_t exponentAt(std::uint64_t length, double bitsAt4M);

}  // namespace culehmer
