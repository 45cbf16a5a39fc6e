#include "cufftbench/choice/engine_chooser.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/errors.h"
#include "cufftbench/choice/cudalucas_tables.h"
#include "cufftbench/choice/tuning_file.h"
#include "cufftbench/measure/measurement.h"
#include "engine/gmp/gmp_engine.h"

namespace culehmer {
namespace {

// Below this the CPU is done with the whole test in about the time that a card takes to start.
constexpr std::uint64_t kSmallestForCard = 50'000;

// Up to this the CPU can repeat the end of a test in minutes.
constexpr std::uint64_t kLargestForCpuCheck = 400'000;

// From here on a test takes the CPU days, and soon years, so it must be asked for.
constexpr std::uint64_t kTooLargeForCpu = 5'000'000;

void checkLength(const EngineRequest& request) {
  if (request.length == 0) return;
  const EngineKind engine = request.kind == EngineKind::kFused ? request.kind : EngineKind::kCufft;
  const std::vector<std::uint64_t> lengths = lengthsOf(engine);
  const auto next = std::ranges::lower_bound(lengths, request.length);
  if (next != lengths.end() && *next == request.length) return;
  std::string nearest = next == lengths.end() ? "" : lengthName(*next);
  if (next != lengths.begin())
    nearest = lengthName(*std::prev(next)) + (nearest.empty() ? "" : " or ") + nearest;
  const char* const subject = engine == EngineKind::kFused ? "the fused engine has no" : "no engine has an";
  throw UnfitWork(fmt::format("{} FFT length {}; try {}", subject, lengthName(request.length), nearest));
}

}  // namespace

EngineChooser::EngineChooser(EngineRequest request, Notify notify, CardAccess access)
    : request_(std::move(request)), notify_(std::move(notify)), access_(std::move(access)) {
  checkLength(request_);
  const bool needsCard =
      request_.kind != EngineKind::kGmp && (request_.kind != EngineKind::kAuto || request_.device);
  if (needsCard && readyCatalog() == nullptr) {
    throw InputError(
        fmt::format("card {} cannot be used: {}; --engine gmp runs on the CPU", request_.card(), whyNoCard_));
  }
}

std::unique_ptr<Engine> EngineChooser::open(std::uint64_t exponent, const LengthFloor& floor,
                                            Workload workload) {
  const bool freeChoice = request_.kind == EngineKind::kAuto && request_.length == 0;
  if (request_.kind == EngineKind::kGmp || (freeChoice && exponent < kSmallestForCard))
    return makeGmpEngine(exponent);
  const Catalog* const catalog = readyCatalog();
  if (catalog == nullptr) return openWithoutCard(exponent);

  if (const std::optional<Method> method = choose(*catalog, exponent, floor.ofAll)) {
    checkMemory(*method, exponent, workload);
    return method->open(device_, exponent);
  }
  if (exponent >= kTooLargeForCpu) {
    throw UnfitWork(fmt::format("the {} engine has no length for M{} on this card{}", nameOf(request_.kind),
                                exponent, request_.kind == EngineKind::kFused ? "; try --engine cufft" : ""));
  }
  notify_(fmt::format("No FFT length is left that M{} can fill; it runs on the CPU.", exponent));
  return makeGmpEngine(exponent);
}

std::unique_ptr<Engine> EngineChooser::openOther(std::uint64_t exponent, std::string_view first) {
  if (first == nameOf(EngineKind::kGmp)) return nullptr;
  const EngineKind other = first == nameOf(EngineKind::kFused) ? EngineKind::kCufft : EngineKind::kFused;
  try {
    const Catalog* const catalog = readyCatalog();
    const std::optional<Method> method =
        catalog != nullptr ? catalog->best(exponent, other, 0) : std::nullopt;
    if (method && method->bytesNeeded() <= device_->freeBytes()) return method->open(device_, exponent);
  } catch (const gpu::Unavailable& cause) {
    notify_(fmt::format("The {} engine cannot give a second opinion: {}.", nameOf(other), cause.what()));
  }
  return exponent <= kLargestForCpuCheck ? makeGmpEngine(exponent) : nullptr;
}

const Catalog* EngineChooser::readyCatalog() {
  try {
    if (device_) device_->finish();
  } catch (const DeviceError&) {
    device_.reset();
  }
  if (!device_ && whyNoCard_.empty()) {
    try {
      device_ = access_.openDevice(request_.card());
    } catch (const DeviceError& cause) {
      if (catalog_) throw;  // a card that has been lost is a failure, never a reason to turn to the CPU
      whyNoCard_ = cause.what();
    }
  }
  if (device_ && !catalog_) {
    const gpu::DeviceInfo& card = device_->info();
    catalog_.emplace(card, TuningFile(access_.tuningFolder, card.name).read(notify_));
    cudaLucasLengths_ = readCudaLucasLengths(access_.tuningFolder, card.name, notify_);
  }
  return catalog_ ? &*catalog_ : nullptr;
}

std::unique_ptr<Engine> EngineChooser::openWithoutCard(std::uint64_t exponent) {
  if (exponent >= kTooLargeForCpu) {
    throw InputError(
        fmt::format("no GPU can be used: {}; M{} would take the CPU days or years, but --engine gmp runs it",
                    whyNoCard_, exponent));
  }
  if (!std::exchange(saidWhyNoCard_, true))
    notify_(fmt::format("No GPU can be used: {}. Using the CPU.", whyNoCard_));
  return makeGmpEngine(exponent);
}

std::optional<Method> EngineChooser::choose(const Catalog& catalog, std::uint64_t exponent,
                                            std::uint64_t longerThan) {
  const std::optional<Rating> forced = forcedRating(catalog);
  if (forced && forced->suits(exponent) && forced->method.length > longerThan) return forced->method;

  std::optional<Method> method = catalog.best(exponent, request_.kind, longerThan);
  if (method && longerThan == 0) method = raceCudaLucasLength(catalog, *method, exponent);
  if (method && request_.length > longerThan) {
    std::string trouble = "does not fit this card";
    if (forced) {
      trouble = fmt::format("is too {} for M{}: it takes exponents from {} to {}",
                            exponent > forced->largestExponent ? "short" : "long", exponent,
                            forced->method.smallestExponent(), forced->largestExponent);
    }
    notify_(fmt::format("FFT length {} {}. Using {}.", lengthName(request_.length), trouble,
                        lengthName(method->length)));
  }
  return method;
}

std::optional<Rating> EngineChooser::forcedRating(const Catalog& catalog) const {
  for (const EngineKind engine : {EngineKind::kFused, EngineKind::kCufft}) {
    const Method method{.engine = engine, .length = request_.length};
    const bool allowed = request_.kind == engine || request_.kind == EngineKind::kAuto;
    if (allowed && method.runsOn(device_->info())) return catalog.ratingOf(method);
  }
  return std::nullopt;
}

// CUDALucas's tables know this card, but perhaps with another cuFFT. So their length must win a short race.
Method EngineChooser::raceCudaLucasLength(const Catalog& catalog, const Method& ours,
                                          std::uint64_t exponent) {
  if (ours.engine != EngineKind::kCufft || catalog.isTuned(ours)) return ours;
  const auto listed = std::ranges::find_if(cudaLucasLengths_, [&](std::uint64_t length) {
    return catalog.ratingOf({.length = length}).suits(exponent);
  });
  if (listed == cudaLucasLengths_.end()) return ours;
  const Method theirs{.length = *listed};
  if (theirs.isLike(ours) || std::max(theirs.bytesNeeded(), ours.bytesNeeded()) > device_->freeBytes())
    return ours;
  const auto time = [&](const Method& method) { return measure(device_, method, 1).rating.microseconds; };
  try {
    return time(theirs) < time(ours) ? theirs : ours;
  } catch (const WrongResult&) {
    return ours;
  }
}

void EngineChooser::checkMemory(const Method& method, std::uint64_t exponent, Workload workload) {
  const std::uint64_t free = device_->freeBytes();
  const std::uint64_t needed = method.bytesNeeded(workload);
  if (needed <= free) return;
  throw UnfitWork(fmt::format("M{} needs up to {} MiB of the card's memory, at {}, and {} MiB are free",
                              exponent, needed >> 20, method.name(), free >> 20));
}

}  // namespace culehmer
