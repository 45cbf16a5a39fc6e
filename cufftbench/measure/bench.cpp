#include "cufftbench/measure/bench.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "common/errors.h"

namespace culehmer {
namespace {

// Compiles for the next few fused methods at once, to use all the cores but stay quick to stop.
// Returns how many of `methods` are then ready.
std::size_t prepareSome(gpu::Device& device, std::span<const Method> methods) {
  const std::size_t enough = 2 * std::size_t{std::max(1U, std::thread::hardware_concurrency())};
  std::vector<gpu::KernelSource> sources;
  std::size_t ready = 0;
  for (; ready < methods.size() && sources.size() < enough; ++ready) {
    const Method& method = methods[ready];
    const bool ownKernels = method.variant == Variant::kUsual || method.variant == Variant::kHalfThreads;
    if (method.engine != EngineKind::kFused || !ownKernels) continue;
    const std::vector<gpu::KernelSource> more = method.kernels(device.info());
    sources.insert(sources.end(), more.begin(), more.end());
  }
  device.prepare(sources);
  return ready;
}

// A long length takes about as long to set up as this many words take to measure.
double effortOf(std::span<const Method> methods) {
  constexpr double kSetUp = 4e6;
  double effort = 0;
  for (const Method& method : methods) effort += kSetUp + static_cast<double>(method.length);
  return effort;
}

void keep(BenchReport& report, const Measurement& fresh) {
  for (const Measurement& other : report.measurements) {
    if (other.exponent == fresh.exponent && other.res64 != fresh.res64) {
      throw WrongResult(fmt::format("its residue differs from that of {}", other.rating.method.name()));
    }
  }
  // A variant must win by more than noise.
  constexpr double kMargin = 0.99;
  if (report.measurements.empty() || !report.measurements.back().rating.method.isLike(fresh.rating.method)) {
    report.measurements.push_back(fresh);
  } else if (fresh.rating.microseconds < kMargin * report.measurements.back().rating.microseconds) {
    report.measurements.back() = fresh;
  }
}

}  // namespace

std::vector<Method> methodsIn(const BenchRange& range, EngineKind engine, const gpu::DeviceInfo& card) {
  std::vector<Method> methods;
  for (const std::uint64_t length : lengthsOf(EngineKind::kCufft)) {
    if (length < range.shortest || length > range.longest) continue;
    for (const EngineKind kind : {EngineKind::kFused, EngineKind::kCufft}) {
      const Method method{.engine = kind, .length = length};
      if ((engine == kind || engine == EngineKind::kAuto) && method.runsOn(card)) methods.push_back(method);
    }
  }
  if (methods.empty()) {
    throw InputError(fmt::format("the {} engine has no FFT length from {} to {}",
                                 engine == EngineKind::kAuto ? "cufft or fused" : nameOf(engine),
                                 lengthName(range.shortest), lengthName(range.longest)));
  }
  return methods;
}

std::vector<Method> fusedVariantsIn(const BenchRange& range, const gpu::DeviceInfo& card) {
  std::vector<Method> variants;
  for (const Method& method : methodsIn(range, EngineKind::kFused, card)) {
    for (std::size_t i = 0; i < kVariantNames.size(); ++i)
      variants.push_back({method.engine, method.length, static_cast<Variant>(i)});
  }
  return variants;
}

BenchOutcome runBench(const std::shared_ptr<gpu::Device>& device, std::span<const Method> methods, int passes,
                      const BenchWatcher& watcher) {
  BenchOutcome outcome{.report = {.build = Build::runningOn(*device), .measurements = {}}};
  for (std::size_t i = 0, ready = 0; i < methods.size() && !watcher.stopWanted(); ++i) {
    const Method& method = methods[i];
    try {
      if (i == ready) ready += prepareSome(*device, methods.subspan(i));
      if (method.bytesNeeded() > device->freeBytes()) {
        watcher.warn(fmt::format("{} is left out: the card has too little memory.", method.name()));
        continue;
      }
      const Measurement measurement = measure(device, method, passes);
      keep(outcome.report, measurement);
      watcher.measured(measurement, effortOf(methods.first(i + 1)) / effortOf(methods));
    } catch (const WrongResult& wrong) {
      watcher.warn(fmt::format("{} FAILED: {}.", method.name(), wrong.what()));
      outcome.failed = true;
    } catch (const DeviceError& lost) {
      watcher.warn(fmt::format("{} FAILED: {}.", method.name(), lost.what()));
      outcome.failed = true;
      break;
    }
  }
  return outcome;
}

}  // namespace culehmer
