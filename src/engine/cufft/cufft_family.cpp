#include "engine/cufft/cufft_family.h"

#include <bit>
#include <utility>

#include "engine/cufft/cufft_engine.h"
#include "engine/cufft/cufft_lengths.h"
#include "engine/cufft/cufft_spectra.h"
#include "engine/dwt/spectra/dwt_spectra.h"
#include "gpu/open_device.h"

namespace culehmer {
namespace {

// cuFFT did best at a power of 2 times 1, 3, 9, 27 or 81.
bool isLikelyFast(std::uint64_t length) { return 81 % (length >> std::countr_zero(length)) == 0; }

std::vector<std::uint64_t> findLengths() {
  std::vector<std::uint64_t> all;
  for (std::uint64_t length = kK; length <= kCufftLongest; length += kK) {
    if (cufftHasLength(length)) all.push_back(length);
  }
  return all;
}

class CufftFamily final : public EngineFamily {
 public:
  using EngineFamily::EngineFamily;

  [[nodiscard]] std::vector<std::uint64_t> lengths() const override {
    // Found once, since each work line that names a length asks for them.
    static const std::vector<std::uint64_t> all = findLengths();
    return all;
  }

  [[nodiscard]] bool runsOn(std::uint64_t length, const gpu::DeviceInfo& /*card*/) const override {
    return cufftHasLength(length);
  }

  [[nodiscard]] std::vector<RatedLength> ratings(const gpu::DeviceInfo& /*card*/) const override {
    std::vector<RatedLength> rated(measuredCufftLengths().begin(), measuredCufftLengths().end());
    const RatedLength longest = rated.back();
    for (const std::uint64_t length : lengths()) {
      if (length <= longest.length || !isLikelyFast(length)) continue;
      const double growth = static_cast<double>(length) / static_cast<double>(longest.length);
      rated.push_back({.length = length,
                       .largestExponent = cautiousExponent(length),
                       .microseconds = longest.microseconds * growth,
                       .isMeasured = false});
    }
    return rated;
  }

  [[nodiscard]] std::uint64_t bytesNeeded(std::uint64_t length, Workload workload) const override {
    constexpr std::uint64_t kTransform = 32;  // a word's points, tables and share of cuFFT's work space
    const std::uint64_t keptFactor = workload.multiplies ? sizeof(double) : 0;
    return length * (kTransform + keptFactor + workload.registers * sizeof(int)) +
           bytesBesideSlots(length, workload);
  }

  [[nodiscard]] SpectraTraits spectraTraits(std::uint64_t length, std::string_view /*variant*/,
                                            const gpu::DeviceInfo& card) const override {
    return {.slotBytes = cufftSlotBytes(length),
            .mostTerms = static_cast<std::size_t>(mostTermsAcross(card)),
            .productCost = 1.2,
            .convolutionCost = 0.12};
  }

  [[nodiscard]] bool isInstalled(gpu::Device& device) const override {
    try {
      return !device.fftVersion().empty();
    } catch (const gpu::Unavailable&) {
      return false;
    }
  }

  [[nodiscard]] std::vector<gpu::KernelSource> kernels(std::uint64_t /*length*/, std::string_view /*variant*/,
                                                       const gpu::DeviceInfo& /*card*/,
                                                       Workload workload) const override {
    return cufftKernels(workload);
  }

  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t length, std::string_view /*variant*/,
                                             std::shared_ptr<gpu::Device> device, std::uint64_t exponent,
                                             Workload workload) const override {
    return makeCufftEngine(std::move(device), exponent, length, workload);
  }
};

}  // namespace

const EngineFamily& cufftFamily() {
  static const CufftFamily kFamily({.name = "cufft",
                                    .fewestBits = kCufftFewestBits,
                                    .cautiousBits = 17.7,
                                    .boldestBits = 18.9,
                                    .doubleOperations = 92,  // reasoned, as 15% more than fused's
                                    .limitsVary = true,
                                    .isLastResort = true,
                                    .followsCudaLucas = true});
  return kFamily;
}

}  // namespace culehmer
