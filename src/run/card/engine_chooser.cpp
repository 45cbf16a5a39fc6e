#include "run/card/engine_chooser.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "common/errors.h"
#include "common/text.h"
#include "engine/gmp/gmp_engine.h"

namespace culehmer {
namespace {

// Below this the CPU is done with the whole test in about the time that a card takes to start.
constexpr std::uint64_t kSmallestForCard = 50'000;

// Up to this the CPU can repeat the end of a test in minutes.
constexpr std::uint64_t kLargestForCpuCheck = 400'000;

// From here on a test takes the CPU days, and soon years, so it must be asked for.
constexpr std::uint64_t kTooLargeForCpu = 5'000'000;

// Microseconds for a word of a forced length that has no rating, which only cuFFT has: about an H100's.
constexpr double kUnratedPerWord = 5e-5;

// Once a forced length has proved too short on any engine, the test goes on as if none had been forced.
bool isRuledOut(std::uint64_t length, const Families& families, const LengthFloor& floor) {
  return std::ranges::any_of(families,
                             [&](const EngineFamily* family) { return length <= floor.of(family->name()); });
}

// Throws UnfitWork, with the nearest lengths, unless one of the families has it on some card.
void requireLength(std::uint64_t length, const Families& families) {
  const std::vector<std::uint64_t> lengths = lengthsOf(families);
  const auto next = std::ranges::lower_bound(lengths, length);
  if (next != lengths.end() && *next == length) return;
  std::string nearest = next == lengths.end() ? "" : lengthName(*next);
  if (next != lengths.begin())
    nearest = lengthName(*std::prev(next)) + (nearest.empty() ? "" : " or ") + nearest;
  const std::string subject =
      families.size() == 1 ? fmt::format("the {} engine has no", namesOf(families)) : "no engine has an";
  throw UnfitWork(fmt::format("{} FFT length {}; try {}", subject, lengthName(length), nearest));
}

// `ratings` are those of a forced length on the card, the fastest first.
std::string troubleWithLength(std::span<const Rating> ratings, std::uint64_t exponent) {
  if (ratings.empty()) return "does not fit this card";
  if (std::ranges::any_of(ratings, [&](const Rating& each) { return each.suits(exponent); }))
    return "has failed on this card";
  const Rating& rating = ratings.front();
  return fmt::format("is too {} for M{}: it takes exponents from {} to {}",
                     exponent > rating.largestExponent ? "short" : "long", exponent,
                     rating.choice.smallestExponent(), rating.largestExponent);
}

void requireMemory(const EngineChoice& choice, std::uint64_t exponent, Workload workload, gpu::Device& card) {
  constexpr std::uint64_t kMiB = 1 << 20;
  const std::uint64_t needed = choice.bytesNeeded(workload);
  const std::uint64_t free = card.freeBytes();
  if (needed <= free) return;
  const std::string want = fmt::format("M{} needs up to {} MiB of the card's memory, at {}, and", exponent,
                                       (needed + kMiB - 1) / kMiB, choice.name());
  if (const std::uint64_t all = card.info().memoryBytes; needed > all)
    throw UnfitWork(fmt::format("{} {} MiB is all that it has", want, all / kMiB));
  throw CardBusy(fmt::format("{} {} MiB are free", want, free / kMiB));
}

}  // namespace

struct EngineChooser::Shared {
  Families families;
  Card& card;
  std::filesystem::path tuningFolder;
  std::mutex mutex;  // for making the next two
  std::unique_ptr<CardTuning> tuning;
  std::unique_ptr<FailedPlans> failedPlans;
  std::atomic<bool> saidWhyNoCard = false;
  std::atomic<bool> isCardShared = false;
  bool keepsToCard = false;
};

EngineChooser::EngineChooser(EngineRequest request, Families families, Card& card, Warn notify,
                             std::filesystem::path tuningFolder)
    : EngineChooser(std::make_shared<Shared>(std::move(families), card, std::move(tuningFolder)),
                    std::move(request), std::move(notify)) {
  if (!request_.isForCpu() && (!request_.isAuto() || request_.device))
    static_cast<void>(card.require("; --engine gmp runs on the CPU"));
}

EngineChooser::EngineChooser(std::shared_ptr<Shared> shared, EngineRequest request, Warn notify)
    : shared_(std::move(shared)),
      request_(std::move(request)),
      allowed_(request_.allowedOf(shared_->families)),
      notify_(std::move(notify)) {
  if (request_.length != 0) requireLength(request_.length, allowed_.empty() ? shared_->families : allowed_);
}

std::unique_ptr<Engine> EngineChooser::open(std::uint64_t exponent, const LengthFloor& floor,
                                            Workload workload) {
  last_.reset();
  if (isForCpu(exponent)) return makeGmpEngine(exponent);
  if (!device()) return openStandIn(exponent);
  const LengthFloor raised = sparing(workload.spareBits, exponent, floor);
  const std::optional<EngineChoice> choice = choose(exponent, raised);
  if (!choice) return openStandIn(exponent);
  if (choice->length != request_.length && !isRuledOut(request_.length, allowed_, raised)) {
    const std::vector<Rating> ratings = tuning().catalog()->atLength(request_.length, allowed_);
    notify_(fmt::format("FFT length {} {}. Using {}.", lengthName(request_.length),
                        troubleWithLength(ratings, exponent), lengthName(choice->length)));
  }
  last_ = {*choice, exponent, raised};
  requireMemory(*choice, exponent, workload, *queue_);
  workload.sharesCard = shared_->isCardShared;
  return choice->open(queue_, exponent, workload);
}

EngineOutlook EngineChooser::outlook(std::uint64_t exponent, const LengthFloor& floor, Workload workload) {
  if (isForCpu(exponent)) return gmpOutlook(exponent);
  const std::optional<EngineChoice> choice =
      device() ? choose(exponent, sparing(workload.spareBits, exponent, floor)) : std::nullopt;
  if (!choice) {
    requireCpuToStandIn(exponent);
    return gmpOutlook(exponent);
  }
  const double rated = tuning().catalog()->ratingOf(*choice).microseconds;
  const SpectraTraits spectra =
      choice->family->spectraTraits(choice->length, choice->variant, queue_->info());
  return {
      .microseconds = std::isfinite(rated) ? rated : static_cast<double>(choice->length) * kUnratedPerWord,
      .totalBytes = queue_->info().memoryBytes,
      .freeBytes = queue_->freeBytes(),
      .engineBytes = choice->bytesNeeded(workload),
      .slotBytes = spectra.slotBytes,
      .mostTerms = spectra.mostTerms,
      .productCost = spectra.productCost,
      .convolutionCost = spectra.convolutionCost};
}

std::unique_ptr<Engine> EngineChooser::openOther(std::uint64_t exponent, std::string_view first) {
  if (first == kCpuEngine) return nullptr;
  const auto excuse = [this](const EngineFamily& family, const DeviceError& cause) {
    notify_(fmt::format("The {} engine cannot give a second opinion: {}.", family.name(),
                        split(cause.what(), '\n').front()));
  };
  for (const EngineFamily* family : shared_->families) {
    if (family->name() == first || !device()) continue;
    try {
      const std::optional<EngineChoice> other = bestSound(exponent, {family}, {});
      if (other && other->bytesNeeded() <= queue_->freeBytes()) return other->open(queue_, exponent);
    } catch (const gpu::Unavailable& cause) {
      excuse(*family, cause);
    } catch (const PlanRefused& cause) {
      excuse(*family, cause);
    }
  }
  return exponent <= kLargestForCpuCheck ? makeGmpEngine(exponent) : nullptr;
}

bool EngineChooser::passOverLast() {
  if (!last_ || shared_->keepsToCard) return false;
  const auto& [failed, exponent, floor] = *last_;
  failedPlans().add(failed);
  std::optional<EngineChoice> next = forced(exponent, floor);
  if (!next) next = bestSound(exponent, allowed_, floor);
  if (!next) return false;
  passedOver_.push_back(failed);
  notify_(fmt::format("The plan for {} has failed on this card. Using {}.", failed.name(),
                      next->isLike(failed) ? "the built-in one" : next->name()));
  return true;
}

void EngineChooser::rememberPassedOver() { failedPlans().keep(std::exchange(passedOver_, {}), notify_); }

std::optional<EngineChoice> EngineChooser::plan(std::uint64_t exponent) {
  if (isForCpu(exponent) || !device()) return std::nullopt;
  return choose(exponent, {});
}

void EngineChooser::raceFor(std::uint64_t exponent, const LockWait& wait) {
  if (request_.length == 0 && plan(exponent)) tuning().raceFor(exponent, allowed_, notify_, wait);
}

void EngineChooser::keepToCard() {
  static_cast<void>(shared_->card.require("; --engine gmp runs on the CPU"));
  shared_->keepsToCard = true;
}

void EngineChooser::setCardShared(bool isShared) { shared_->isCardShared = isShared; }

const std::shared_ptr<gpu::Device>& EngineChooser::device() {
  if (!queue_) queue_ = shared_->card.openQueue();
  return queue_;
}

std::unique_ptr<EngineChooser> EngineChooser::forAnotherThread(Warn notify) const {
  return std::unique_ptr<EngineChooser>(new EngineChooser(shared_, request_, std::move(notify)));
}

std::unique_ptr<EngineChooser> EngineChooser::withLength(std::uint64_t length) const {
  return std::unique_ptr<EngineChooser>(new EngineChooser(shared_, {request_.name, length}, notify_));
}

std::vector<std::unique_ptr<EngineSource>> EngineChooser::rivalsFor(std::uint64_t exponent) {
  std::vector<std::unique_ptr<EngineSource>> rivals;
  const std::optional<EngineChoice> own = request_.length == 0 ? plan(exponent) : std::nullopt;
  for (const EngineFamily* family : allowed_) {
    if (!own || family == own->family || family->traits().isLastResort || !tuning().best(exponent, {family}))
      continue;
    rivals.push_back(
        std::unique_ptr<EngineChooser>(new EngineChooser(shared_, {std::string(family->name())}, notify_)));
  }
  return rivals;
}

bool EngineChooser::isForCpu(std::uint64_t exponent) const {
  const bool isFree = request_.isAuto() && request_.length == 0 && !shared_->keepsToCard;
  return request_.isForCpu() || (isFree && exponent < kSmallestForCard);
}

// For want of a card, or of a length on it.
void EngineChooser::requireCpuToStandIn(std::uint64_t exponent) {
  if (exponent < kTooLargeForCpu && !shared_->keepsToCard) return;
  if (!device()) {
    throw NoCard(
        fmt::format("no GPU can be used: {}; M{} would take the CPU days or years, but --engine gmp runs it",
                    shared_->card.whyMissing(), exponent));
  }
  const std::optional<EngineChoice> other = tuning().best(exponent, shared_->families);
  const bool helps = other && std::ranges::count(allowed_, other->family) == 0;
  throw UnfitWork(fmt::format("the {} engine has no length for M{} on this card{}", request_.name, exponent,
                              helps ? fmt::format("; try --engine {}", other->family->name()) : ""));
}

std::unique_ptr<Engine> EngineChooser::openStandIn(std::uint64_t exponent) {
  requireCpuToStandIn(exponent);
  if (device()) {
    notify_(fmt::format("No FFT length is left that M{} can fill; it runs on the CPU.", exponent));
  } else if (!shared_->saidWhyNoCard.exchange(true)) {
    notify_(fmt::format("No GPU can be used: {}. Using the CPU.", shared_->card.whyMissing()));
  }
  return makeGmpEngine(exponent);
}

CardTuning& EngineChooser::tuning() {
  Shared& shared = *shared_;
  const std::scoped_lock lock(shared.mutex);
  if (!shared.tuning)
    shared.tuning =
        std::make_unique<CardTuning>(shared.card.find(), shared.families, shared.tuningFolder, notify_);
  return *shared.tuning;
}

FailedPlans& EngineChooser::failedPlans() {
  Shared& shared = *shared_;
  const std::scoped_lock lock(shared.mutex);
  if (!shared.failedPlans)
    shared.failedPlans =
        std::make_unique<FailedPlans>(shared.tuningFolder, shared.card.find()->info(), notify_);
  return *shared.failedPlans;
}

std::optional<EngineChoice> EngineChooser::bestSound(std::uint64_t exponent, const Families& among,
                                                     const LengthFloor& floor) {
  return failedPlans().firstSound(
      [&](const LengthFloor& raised) { return tuning().best(exponent, among, raised); }, floor);
}

// A plan that has failed gets another try where there is no other.
std::optional<EngineChoice> EngineChooser::best(std::uint64_t exponent, const LengthFloor& floor) {
  const std::optional<EngineChoice> sound =
      shared_->keepsToCard ? std::nullopt : bestSound(exponent, allowed_, floor);
  return sound ? sound : tuning().best(exponent, allowed_, floor);
}

std::optional<EngineChoice> EngineChooser::forced(std::uint64_t exponent, const LengthFloor& floor) {
  if (isRuledOut(request_.length, allowed_, floor)) return std::nullopt;
  for (const Rating& rating : tuning().catalog()->atLength(request_.length, allowed_)) {
    if (!rating.suits(exponent)) continue;
    if (shared_->keepsToCard) return rating.choice;
    if (std::optional<EngineChoice> sound = failedPlans().soundFormOf(rating.choice)) return sound;
  }
  return std::nullopt;
}

std::optional<EngineChoice> EngineChooser::choose(std::uint64_t exponent, const LengthFloor& floor) {
  const std::optional<EngineChoice> asAsked = forced(exponent, floor);
  return asAsked ? asAsked : best(exponent, floor);
}

// The floor above which the choice has so many bits a word to spare.
LengthFloor EngineChooser::sparing(double bits, std::uint64_t exponent, LengthFloor floor) {
  if (bits == 0) return floor;
  while (const std::optional<EngineChoice> choice = choose(exponent, floor)) {
    const auto spared = static_cast<std::uint64_t>(bits * static_cast<double>(choice->length));
    if (tuning().catalog()->ratingOf(*choice).largestExponent >= exponent + spared) break;
    floor.raise(choice->family->name(), choice->length);
  }
  return floor;
}

}  // namespace culehmer
