// -memtest.
#include "gpu/memory_test.h"

#include <fmt/format.h>

#include <array>

#include "app/commands/commands.h"
#include "app/ui/output_format.h"
#include "platform/stop_signals.h"

namespace culehmer {

int testMemory(const Settings& settings, gpu::Device& device, Console& console) {
  constexpr auto kPatterns =
      std::to_array<std::string_view>({"solid", "checkerboard", "walking bit", "address", "random"});
  static_assert(kPatterns.size() == kernels::kMemoryPatterns);
  constexpr std::uint64_t kChunksInBatch = 400;  // a fraction of a second on any card

  gpu::MemoryTest test(device, settings.memoryTest.chunks);
  console.say(fmt::format("Testing {} MiB of {}.", test.bytes() >> 20, device.info().name));
  if (test.bytes() < 2 * device.info().l2Bytes)
    console.warn("So little memory mostly tests the card's cache: ask for more chunks.");
  const std::uint64_t passes = settings.memoryTest.passes;
  const std::uint64_t batch = 1 + kChunksInBatch * gpu::MemoryTest::kChunkBytes / test.bytes();
  const auto began = Clock::now();
  auto reported = began;
  std::uint64_t errors = 0;
  std::uint64_t done = 0;
  while (done < kPatterns.size() * passes && !platform::stopSignalled()) {
    const std::uint64_t pattern = done / passes;
    const std::uint64_t count = std::min(batch, passes - done % passes);
    errors = test.run(static_cast<kernels::MemoryPattern>(pattern), count);
    done += count;
    if (done % passes != 0 && Clock::now() - reported < std::chrono::seconds(10)) continue;
    reported = Clock::now();
    const Seconds each = (reported - began) / static_cast<double>(done);
    console.say(fmt::format(
        "Pattern {}: {} errors so far, {:.0f} GB/s, {}% done, about {} left", kPatterns.at(pattern), errors,
        2e-9 * static_cast<double>(test.bytes()) / each.count(), 100 * done / (kPatterns.size() * passes),
        clockTime(each * static_cast<double>(kPatterns.size() * passes - done))));
  }
  const char* const clean = platform::stopSignalled() ? "stopped" : "passed";
  console.say(fmt::format("Memory test {}: {} errors.", errors == 0 ? clean : "FAILED", errors));
  return errors == 0 ? kExitDone : kExitFailure;
}

}  // namespace culehmer
