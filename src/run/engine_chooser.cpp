#include "run/engine_chooser.h"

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

// `forced` is what the card has at the length that was asked for.
std::string troubleWith(std::span<const Rating> forced, std::uint64_t exponent) {
  if (forced.empty()) return "does not fit this card";
  const Rating& rating = forced.front();
  return fmt::format("is too {} for M{}: it takes exponents from {} to {}",
                     exponent > rating.largestExponent ? "short" : "long", exponent,
                     rating.transform.smallestExponent(), rating.largestExponent);
}

}  // namespace

class EngineChooser::WithLength final : public EngineSource {
 public:
  WithLength(EngineChooser& chooser, std::uint64_t length) : chooser_(chooser), length_(length) {}

  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override {
    return chooser_.open({exponent, floor, workload, length_});
  }

  std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) override {
    return chooser_.openOther(exponent, first);
  }

 private:
  EngineChooser& chooser_;
  std::uint64_t length_;
};

EngineChooser::EngineChooser(EngineRequest request, Families families, Card& card, Notify notify,
                             std::filesystem::path tuningFolder)
    : request_(std::move(request)),
      families_(std::move(families)),
      allowed_(request_.allowedOf(families_)),
      card_(card),
      notify_(std::move(notify)),
      tuningFolder_(std::move(tuningFolder)) {
  checkLength(request_.length);
  if (!request_.isForCpu() && (!request_.isAuto() || request_.device))
    static_cast<void>(card_.require("; --engine gmp runs on the CPU"));
}

std::unique_ptr<Engine> EngineChooser::open(std::uint64_t exponent, const LengthFloor& floor,
                                            Workload workload) {
  return open({exponent, floor, workload, request_.length});
}

std::unique_ptr<Engine> EngineChooser::openOther(std::uint64_t exponent, std::string_view first) {
  if (first == kCpuEngine) return nullptr;
  for (const EngineFamily* family : families_) {
    if (family->name() == first || !card_.find()) continue;
    try {
      const std::optional<Transform> other = catalog().best(exponent, {family});
      if (other && other->bytesNeeded() <= card_.find()->freeBytes())
        return other->open(card_.find(), exponent);
    } catch (const gpu::Unavailable& cause) {
      notify_(fmt::format("The {} engine cannot give a second opinion: {}.", family->name(), cause.what()));
    }
  }
  return exponent <= kLargestForCpuCheck ? makeGmpEngine(exponent) : nullptr;
}

std::unique_ptr<EngineSource> EngineChooser::withLength(std::uint64_t length) {
  checkLength(length);
  return std::make_unique<WithLength>(*this, length);
}

std::unique_ptr<Engine> EngineChooser::open(const Need& need) {
  const bool freeChoice = request_.isAuto() && need.forcedLength == 0;
  if (request_.isForCpu() || (freeChoice && need.exponent < kSmallestForCard))
    return makeGmpEngine(need.exponent);
  if (!card_.find()) return openWithoutCard(need.exponent);
  const std::optional<Transform> transform = choose(need);
  if (!transform) return openWithoutLength(need.exponent);
  checkMemory(*transform, need);
  return transform->open(card_.find(), need.exponent, need.workload);
}

std::unique_ptr<Engine> EngineChooser::openWithoutCard(std::uint64_t exponent) {
  if (exponent >= kTooLargeForCpu) {
    throw InputError(
        fmt::format("no GPU can be used: {}; M{} would take the CPU days or years, but --engine gmp runs it",
                    card_.whyMissing(), exponent));
  }
  if (!std::exchange(saidWhyNoCard_, true))
    notify_(fmt::format("No GPU can be used: {}. Using the CPU.", card_.whyMissing()));
  return makeGmpEngine(exponent);
}

std::unique_ptr<Engine> EngineChooser::openWithoutLength(std::uint64_t exponent) {
  if (exponent >= kTooLargeForCpu) {
    const std::optional<Transform> other = catalog().best(exponent, families_);
    const bool helps = other && std::ranges::count(allowed_, other->family) == 0;
    throw UnfitWork(fmt::format("the {} engine has no length for M{} on this card{}", request_.name, exponent,
                                helps ? fmt::format("; try --engine {}", other->family->name()) : ""));
  }
  notify_(fmt::format("No FFT length is left that M{} can fill; it runs on the CPU.", exponent));
  return makeGmpEngine(exponent);
}

void EngineChooser::checkLength(std::uint64_t length) const {
  if (length == 0) return;
  const bool isOfOne = allowed_.size() == 1;
  const std::vector<std::uint64_t> lengths = lengthsOf(isOfOne ? allowed_ : families_);
  const auto next = std::ranges::lower_bound(lengths, length);
  if (next != lengths.end() && *next == length) return;
  std::string nearest = next == lengths.end() ? "" : lengthName(*next);
  if (next != lengths.begin())
    nearest = lengthName(*std::prev(next)) + (nearest.empty() ? "" : " or ") + nearest;
  const std::string subject = isOfOne ? "the " + namesOf(allowed_) + " engine has no" : "no engine has an";
  throw UnfitWork(fmt::format("{} FFT length {}; try {}", subject, lengthName(length), nearest));
}

void EngineChooser::checkMemory(const Transform& transform, const Need& need) {
  const std::uint64_t free = card_.find()->freeBytes();
  const std::uint64_t needed = transform.bytesNeeded(need.workload);
  if (needed <= free) return;
  throw UnfitWork(fmt::format("M{} needs up to {} MiB of the card's memory, at {}, and {} MiB are free",
                              need.exponent, needed >> 20, transform.name(), free >> 20));
}

const Catalog& EngineChooser::catalog() {
  if (!catalog_) {
    const gpu::DeviceInfo& card = card_.find()->info();
    catalog_.emplace(families_, card, TuningFile(tuningFolder_, card.name, families_).read(notify_));
    cudaLucasLengths_ = readCudaLucasLengths(tuningFolder_, card.name, notify_);
  }
  return *catalog_;
}

std::optional<Transform> EngineChooser::choose(const Need& need) {
  const std::vector<Rating> forced = catalog().atLength(need.forcedLength, allowed_);
  bool provedTooShort = need.forcedLength <= need.floor.ofAll;
  for (const Rating& rating : forced) {
    const bool ruledOut = need.forcedLength <= need.floor.of(rating.transform.family->name());
    provedTooShort |= ruledOut;
    if (rating.suits(need.exponent) && !provedTooShort) return rating.transform;
  }

  std::optional<Transform> best = catalog().best(need.exponent, allowed_, need.floor);
  if (best && need.floor == LengthFloor()) best = raceCudaLucasLength(*best, need.exponent);
  if (best && !provedTooShort) {
    notify_(fmt::format("FFT length {} {}. Using {}.", lengthName(need.forcedLength),
                        troubleWith(forced, need.exponent), lengthName(best->length)));
  }
  return best;
}

// CUDALucas's tables know this card, but perhaps with another cuFFT. So their length must win a short race.
Transform EngineChooser::raceCudaLucasLength(const Transform& ours, std::uint64_t exponent) {
  const std::shared_ptr<gpu::Device>& device = card_.find();
  if (!ours.family->traits().runsCufft || catalog().isTuned(ours)) return ours;
  const auto listed = std::ranges::find_if(cudaLucasLengths_, [&](std::uint64_t length) {
    const Transform transform{ours.family, length};
    return transform.runsOn(device->info()) && catalog().ratingOf(transform).suits(exponent);
  });
  if (listed == cudaLucasLengths_.end()) return ours;
  const Transform theirs{ours.family, *listed};
  if (theirs.isLike(ours) || std::max(theirs.bytesNeeded(), ours.bytesNeeded()) > device->freeBytes())
    return ours;
  const auto time = [&](const Transform& one) { return measure(device, one, 1).rating.microseconds; };
  try {
    return time(theirs) < time(ours) ? theirs : ours;
  } catch (const WrongResult&) {
    return ours;
  }
}

}  // namespace culehmer
