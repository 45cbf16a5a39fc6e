#include "run/status/watched_test.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/io/disk.h"
#include "platform/locations.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenMarks{5};
constexpr std::size_t kMostMarks = 12;

}  // namespace

WatchedTest::WatchedTest(const Assignment& assignment, const WorkSettings& settings, WorkerLink& user,
                         Seconds betweenLooks)
    : files_{{}, assignment.exponent},
      user_(user),
      note_{
          .worktype = assignment.worktype, .lastProgress = std::time(nullptr), .host = platform::hostName()} {
  const Kind& kind = kindNamed(settings.kinds, assignment.worktype);
  if (const Kind* const prelude = kind.traits().prelude) note_.prelude = prelude->traits().worktype;
  if (isForAutoPrimeNet(settings)) autoPrimeNet_.emplace(kind, logWatchedFor(settings), user.warner());
  tryToRemove(files_.runningNote());  // one that a kill left may be another user's
  writeNote();
  ticker_.emplace(betweenLooks, [this] { look(); });
}

WatchedTest::~WatchedTest() {
  ticker_.reset();
  tryToRemove(files_.runningNote());
}

void WatchedTest::runsOn(const gpu::DeviceInfo& card, std::shared_ptr<gpu::Sensors> sensors) {
  const std::scoped_lock lock(mutex_);
  note_.card = card.name;
  note_.pciAddress = card.identity.pciAddress;
  sensors_ = std::move(sensors);
}

void WatchedTest::shareCardAmong(std::size_t tests) {
  const std::scoped_lock lock(mutex_);
  sharers_ = tests;
}

Seconds WatchedTest::elapsed() {
  const std::scoped_lock lock(mutex_);
  return firstIteration_ ? Seconds(Clock::now() - *firstIteration_) : Seconds(0);
}

std::optional<double> WatchedTest::joules() {
  const Seconds time = elapsed();
  const std::scoped_lock lock(mutex_);
  if (samplesOfWatts_ == 0) return std::nullopt;
  return sumOfWatts_ / static_cast<double>(samplesOfWatts_) * time.count();
}

void WatchedTest::started(const Progress& progress) {
  {
    const std::scoped_lock lock(mutex_);
    marks_.clear();  // the engine may be another, and a fault has set the count back
    note_.faults = progress.errors.faults();
    take(progress);
  }
  user_.started(progress);
}

void WatchedTest::advanced(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  take(progress);
}

void WatchedTest::report(const Progress& progress) {
  std::unique_lock lock(mutex_);
  note_.faults = std::max(note_.faults, progress.errors.faults());
  // It comes from another thread, so it may be older than the last batch.
  if (std::pair(progress.stage, progress.iteration) > std::pair(note_.stage, note_.iteration)) take(progress);
  const bool isFirst = !std::exchange(hasReported_, true);
  lock.unlock();
  if (isFirst) writeNote();
  user_.report(progress);
  if (autoPrimeNet_) autoPrimeNet_->report(progress);
}

// Work that has no iterations to count, such as building a proof, says how far it has got.
void WatchedTest::say(const std::string& line) {
  {
    const std::scoped_lock lock(mutex_);
    note_.lastProgress = std::time(nullptr);
  }
  user_.say(line);
}

void WatchedTest::fault(const std::string& line) {
  const gpu::Readings now = readSensors();
  const std::string words = now.celsius && now.megahertz ? fmt::format("{} (the card was at {} C and {} MHz)",
                                                                       line, *now.celsius, *now.megahertz)
                                                         : line;
  user_.warn(words);
  user_.tell({.type = Event::Type::kFault, .message = words, .exponent = files_.exponent});
}

void WatchedTest::take(const Progress& progress) {
  if (!firstIteration_)
    firstIteration_ = Clock::now() - std::chrono::duration_cast<Clock::duration>(progress.elapsed);
  if (progress.stage != note_.stage) marks_.clear();
  if (marks_.empty() || progress.elapsed - marks_.back().elapsed >= kBetweenMarks)
    marks_.push_back({.iteration = progress.iteration, .elapsed = progress.elapsed});
  if (marks_.size() > kMostMarks) marks_.pop_front();
  marks_.back().roundOff = std::max(marks_.back().roundOff, progress.roundOff.max);

  const Mark& oldest = marks_.front();
  if (progress.iteration > oldest.iteration)
    note_.perIteration = (progress.elapsed - oldest.elapsed) / (progress.iteration - oldest.iteration);
  note_.roundOff = std::ranges::max(marks_, {}, &Mark::roundOff).roundOff;
  note_.stage = progress.stage;
  note_.iteration = progress.iteration;
  note_.iterations = progress.lastIteration;
  note_.iterationsAfter = progress.iterationsAfter;
  note_.lastProgress = std::time(nullptr);
}

gpu::Readings WatchedTest::readSensors() {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<gpu::Sensors> sensors = sensors_;
  lock.unlock();
  return sensors ? sensors->read() : gpu::Readings();
}

void WatchedTest::look() {
  const gpu::Readings readings = readSensors();
  std::unique_lock lock(mutex_);
  note_.readings = readings;
  if (readings.watts && firstIteration_) {
    sumOfWatts_ += *readings.watts / static_cast<double>(sharers_);
    ++samplesOfWatts_;
  }
  const std::time_t lastProgress = note_.lastProgress;
  lock.unlock();
  writeNote();
  if (autoPrimeNet_) autoPrimeNet_->showLifeAsOf(lastProgress);
}

void WatchedTest::writeNote() {
  const std::scoped_lock inTurn(noteFile_);
  std::unique_lock lock(mutex_);
  const RunningNote note = note_;
  lock.unlock();
  writeRunningNote(files_, note);
}

}  // namespace culehmer
