#include "run/queue/worker.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "common/errors.h"
#include "platform/desktop.h"
#include "run/outbox/finishing.h"
#include "run/outbox/hand_in.h"
#include "saves/finished_saves.h"
#include "work/folder_files.h"

namespace culehmer {
namespace {

// A second test must owe nothing to the first.
void setAsideEarlierTest(const ClaimedWork& work, const Kind& kind, WorkerLink& user) try {
  setAsideFinishedTest(kind.saves({{}, work.assignment.exponent}),
                       work.earlier.hasPrime(work.assignment.worktype), user.sayer());
} catch (const std::system_error& error) {
  throw UnfitWork(fmt::format("an earlier test's saves are in the way: {}", error.what()));
}

// Nothing after a stop.
std::optional<Conclusion> run(const ClaimedWork& work, const Kind& kind, const WorkSettings& settings,
                              const Worker& worker, WatchedTest& watched, const CardTurn& card,
                              int& storesBehind) try {
  const Assignment& assignment = work.assignment;
  const auto runOn = [&](EngineSource& engines) {
    return kind.run({assignment, settings, engines, watched, work.earlier.fileWith(assignment.worktype), card,
                     &storesBehind});
  };
  try {
    if (assignment.length != 0) return runOn(*worker.engines.withLength(assignment.length));
  } catch (const UnfitWork& error) {
    if (!assignment.lengthIsAdvice) throw;
    worker.user.say(
        fmt::format("Prime95's FFT2= is left aside for M{}, since {}.", assignment.exponent, error.what()));
  }
  return runOn(worker.engines);
} catch (const Interrupted&) {
  return std::nullopt;
}

FinishingNote noteOf(const Conclusion& conclusion, const ClaimedWork& work, const WorkSettings& settings) {
  FinishingNote note{.assignment = work.assignment,
                     .isPrime = conclusion.isPrime,
                     .resultLine = withCredit(conclusion.resultLine, settings.credit),
                     .workFile = settings.exponent ? "" : settings.workFile,
                     .proofPower = conclusion.proofPower,
                     .isPrelude = conclusion.isPrelude};
  for (const AssignedLine& other :
       work.file ? work.file->linesLike(work.assignment) : std::vector<AssignedLine>()) {
    if (!isSameKey(other.assignment.id, work.assignment.id)) note.otherKeys.push_back(other.assignment.id);
  }
  const bool sentAreUnknown =
      std::ranges::count(work.earlier.unreadable, sentFileOf(settings.resultsFile)) != 0;
  note.mayHaveTwin = work.earlier.hasLine(note.resultLine) || sentAreUnknown;
  note.aimAt(settings.resultsFile);
  return note;
}

// With a blank before it. Empty if the card has not said.
std::string energySentence(std::optional<double> joules) {
  if (!joules) return {};
  const double wattHours = *joules / 3600;
  return wattHours < 1000 ? fmt::format(" The card used {:.2f} Wh.", wattHours)
                          : fmt::format(" The card used {:.2f} kWh.", wattHours / 1000);
}

void writeNote(const FinishingNote& note, Seconds limit, WorkerLink& user) {
  WarnOnce warn(user.warner());
  for (Patience patience = user.patience(limit);;) {
    try {
      writeFinishingNote({}, note);
      return;
    } catch (const std::system_error& error) {
      warn(fmt::format("{}; this result is not on disk yet: {}", error.what(), note.resultLine));
      if (limit >= Seconds(1)) warn("trying again for up to " + clockTime(limit));
      if (!patience.awaitRetry()) throw;
    }
  }
}

}  // namespace

bool Worker::test(const ClaimedWork& work, const WorkSettings& settings, WatchedTest& watched,
                  const CardTurn& cardTurn) const {
  const auto awake = platform::keepAwake();
  const auto began = Clock::now();
  const std::uint64_t exponent = work.assignment.exponent;
  const Kind& kind = kindNamed(settings.kinds, work.assignment.worktype);
  setAsideEarlierTest(work, kind, user);
  if (engines.plan(exponent)) {
    const gpu::DeviceInfo& card = engines.device()->info();
    watched.runsOn(card, std::make_shared<gpu::Sensors>(card.identity.uuid));
  }
  int storesBehind = 0;
  const std::optional<Conclusion> conclusion =
      run(work, kind, settings, *this, watched, cardTurn, storesBehind);
  const Seconds spent = Clock::now() - began;
  if (!conclusion) {
    if (storesBehind != 0)
      throw std::runtime_error(fmt::format("stopped, but the last work on M{} could not be saved", exponent));
    user.say(fmt::format("Stopped after {}. The next start goes on with M{}.", clockTime(spent), exponent));
    return false;
  }
  const FinishingNote note = noteOf(*conclusion, work, settings);
  const std::string energy = energySentence(watched.joules());
  const std::string& line = conclusion->endLine;
  user.conclude(energy.empty() || line.ends_with('.') ? line + energy : line + '.' + energy,
                fmt::format("{}. That took {}.{}", findingOf(note, settings.kinds),
                            clockTime(watched.elapsed()), energy));
  announceIfPrime(note, settings.kinds, user.sayer());
  if (note.isPrime && isForAutoPrimeNet(settings)) offerSaveOfPrime(kind, {{}, exponent}, user.warner());
  // A full disk is waited for as long as it would take to do the unsaved work again.
  writeNote(note, storesBehind != 0 ? spent : Seconds(0), user);
  return true;
}

}  // namespace culehmer
