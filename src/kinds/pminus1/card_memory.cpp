#include "kinds/pminus1/card_memory.h"

#include <algorithm>

#include "common/errors.h"
#include "engine/spectra.h"

namespace culehmer {

Workload stage2Workload(std::uint64_t degree) {
  return {.registers = 1, .keepsSpectra = true, .spareBits = spareBitsFor(degree + 1)};
}

// Whoever sets a limit has said what is to be left.
std::uint64_t MemoryShare::bytesOf(const EngineOutlook& card) const {
  constexpr std::uint64_t kForDesktop = std::uint64_t{1} << 30;
  const std::uint64_t margin = limit ? 0 : std::min(kForDesktop, card.totalBytes / 8);
  const std::uint64_t all = std::min(limit.value_or(UINT64_MAX), card.totalBytes - margin);
  const std::uint64_t free = countsOnAll ? all : card.freeBytes - std::min(card.freeBytes, margin);
  return std::min(free, all / tests);
}

Stage2Room stage2Room(std::uint64_t exponent, const LengthFloor& floor, const MemoryShare& share,
                      EngineSource& engines) {
  const double unit = engines.outlook(exponent, {}, kStage1Workload).microseconds;
  return roomWith([&](std::uint64_t degree) -> Stage2Offer {
    try {
      const EngineOutlook card = engines.outlook(exponent, floor, stage2Workload(degree));
      const std::uint64_t bytes = share.bytesOf(card);
      if (bytes <= card.engineBytes || card.slotBytes == 0) return {};
      const double slowdown = card.microseconds / unit;
      return {.spectra = (bytes - card.engineBytes) / card.slotBytes,
              .mostTerms = card.mostTerms,
              .productCost = card.productCost * slowdown,
              .convolutionCost = card.convolutionCost * slowdown};
    } catch (const UnfitWork&) {
      return {};  // there is no length for so much round-off
    }
  });
}

}  // namespace culehmer
