#include "cufftbench/measure/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <thread>

#include "common/errors.h"

namespace culehmer {
namespace {

// A long length takes about as long to set up as this many words take to measure.
double effortOf(std::span<const EngineChoice> choices) {
  constexpr double kSetUp = 4e6;
  double effort = 0;
  for (const EngineChoice& choice : choices) effort += kSetUp + static_cast<double>(choice.length);
  return effort;
}

void keep(BenchReport& report, const Measurement& fresh) {
  for (const Measurement& other : report.measurements) {
    if (other.exponent == fresh.exponent && other.res64 != fresh.res64) {
      throw WrongResult(fmt::format("its residue differs from that of {}", other.rating.choice.name()));
    }
  }
  report.measurements.push_back(fresh);
}

}  // namespace

std::vector<EngineChoice> choicesIn(const BenchRange& range, const Families& families,
                                    const gpu::DeviceInfo& card) {
  std::vector<EngineChoice> choices;
  for (const std::uint64_t length : lengthsOf(families)) {
    if (length < range.shortest || length > range.longest) continue;
    for (const EngineFamily* family : families) {
      if (family->runsOn(length, card)) choices.push_back({family, length});
    }
  }
  if (choices.empty()) {
    throw InputError(fmt::format("the {} engine has no FFT length from {} to {}", namesOf(families, " or "),
                                 lengthName(range.shortest), lengthName(range.longest)));
  }
  return choices;
}

std::size_t prepareSome(gpu::Device& device, std::span<const EngineChoice> choices, Workload workload) {
  const std::size_t enough = 2 * std::size_t{std::max(1U, std::thread::hardware_concurrency())};
  std::vector<gpu::KernelSource> sources;
  std::set<std::string> seen;  // variants share kernels, and so do all of cuFFT's lengths
  std::size_t ready = 0;
  for (; ready < choices.size() && sources.size() < enough; ++ready) {
    for (const gpu::KernelSource& source : choices[ready].kernels(device.info(), workload)) {
      if (seen.insert(source.text()).second) sources.push_back(source);
    }
  }
  device.prepare(sources);
  return ready;
}

BenchOutcome runBench(const std::shared_ptr<gpu::Device>& device, std::span<const EngineChoice> choices,
                      int passes, const BenchWatcher& watcher) {
  BenchOutcome outcome{.report = {.build = Build::runningOn(*device), .measurements = {}}};
  for (std::size_t i = 0, ready = 0; i < choices.size() && !watcher.stopWanted(); ++i) {
    const EngineChoice& choice = choices[i];
    try {
      if (i == ready) ready += prepareSome(*device, choices.subspan(i));
      if (choice.bytesNeeded() > device->freeBytes()) {
        watcher.warn(fmt::format("{} is left out: the card has too little memory.", choice.name()));
        continue;
      }
      const Measurement measurement = measure(device, choice, passes);
      keep(outcome.report, measurement);
      watcher.measured(measurement, effortOf(choices.first(i + 1)) / effortOf(choices));
    } catch (const WrongResult& wrong) {
      watcher.warn(fmt::format("{} FAILED: {}.", choice.name(), wrong.what()));
      outcome.failed = true;
      outcome.wrong.push_back(choice);
    } catch (const Interrupted&) {
      break;
    } catch (const DeviceError& lost) {
      watcher.warn(fmt::format("{} FAILED: {}.", choice.name(), lost.what()));
      outcome.failed = true;
      break;
    }
  }
  return outcome;
}

}  // namespace culehmer
