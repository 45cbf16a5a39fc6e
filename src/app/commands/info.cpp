// -info.
#include <fmt/format.h>

#include "app/commands/commands.h"
#include "cufftbench/measure/race.h"
#include "cufftbench/report/report.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

constexpr std::string_view kCompilerLabel = "CUDA runtime (NVRTC)";

std::string infoLine(std::string_view name, const std::string& value) {
  return fmt::format("{:<22}{}", name, value);
}

std::string reachOf(const EngineFamily& family, gpu::Device& device) {
  if (installedOf({&family}, device).empty()) return "needs cuFFT, which was not found";
  const std::vector<RatedLength> ratings = family.ratings(device.info());
  if (ratings.empty()) return "has no length that fits this card";
  return fmt::format("lengths {} to {}, exponents to {}, {} double precision",
                     lengthName(ratings.front().length), lengthName(ratings.back().length),
                     std::min(ratings.back().largestExponent, kLargestExponent),
                     family.traits().doubleOperations == 0 ? "without" : "in");
}

}  // namespace

void showInfo(gpu::Device& device, const Families& families, Console& console) {
  const gpu::DeviceInfo& card = device.info();
  const Build build = Build::runningOn(device);
  const auto show = [&](std::string_view name, const std::string& value) {
    console.show(infoLine(name, value));
  };
  show("Card", card.name);
  show("PCI address", card.identity.pciAddress);
  show("UUID", card.identity.uuid);
  show("Compute capability", fmt::format("{}.{}", card.capability / 10, card.capability % 10));
  show("Multiprocessors", fmt::format("{}, with {} KiB of shared memory a block", card.multiprocessors,
                                      card.sharedBytesPerBlock >> 10));
  show("Memory", fmt::format("{} MiB, {} MiB free, {} MiB of L2 cache", card.memoryBytes >> 20,
                             device.freeBytes() >> 20, card.l2Bytes >> 20));
  show("FP64 to FP32", fmt::format("1:{}", card.fp32PerFp64));
  show("Display watchdog", card.hasWatchdog ? "on" : "off");
  show("Driver", "for CUDA " + build.driver);
  show(kCompilerLabel, fmt::format("{}, from {}", build.cuda, card.compilerFile));
  show("cuFFT", build.cufft);
  for (const EngineFamily* family : families)
    show(fmt::format("Engine {}", family->name()), reachOf(*family, device));
  show("Choice of engine", isKnownCard(card) ? "by built-in times for this kind of card"
                                             : "timed on this card before the first long test");
  show("Program", fmt::format("{}, built with {}", build.version, build.compiler));
}

void showInfoWithoutCard(Console& console) {
  console.show(infoLine(kCompilerLabel, gpu::describeCompiler()));
}

}  // namespace culehmer
