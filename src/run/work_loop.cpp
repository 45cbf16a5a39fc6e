#include "run/work_loop.h"

#include <fmt/core.h>

#include <optional>
#include <utility>
#include <variant>

#include "common/errors.h"
#include "saves/cert_start.h"
#include "work/work_queue.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenLooksForWork{1};

std::string describe(Idleness idleness, const WorkSettings& settings) {
  const std::string file = settings.workFile.string();
  return (idleness == Idleness::kAllTaken ? fmt::format("All the work in {} is taken by other workers.", file)
                                          : fmt::format("There is no more work in {}.", file)) +
         (settings.waitsForWork ? " Waiting for more." : "");
}

void requireStartValue(const Assignment& assignment) {
  if (assignment.type == WorkType::kCert) readCertStart({}, assignment.exponent);
}

// False if a stop was requested.
bool take(const Assignment& assignment, WorkQueue& queue, Worker& worker) {
  try {
    return worker.takeLine(assignment);
  } catch (const UnfitWork& error) {
    queue.passOver(assignment, error.what());
    return true;
  }
}

}  // namespace

void testExponent(const Assignment& wanted, Worker& worker, WorkerLink& user) {
  const std::optional<Hold> claim = tryToClaim({}, wanted.exponent, user.warner());
  if (!claim) {
    user.say(fmt::format("M{} is taken by another worker in this folder.", wanted.exponent));
  } else if (worker.finishLeftovers()) {
    static_cast<void>(worker.takeExponent(wanted));
  }
}

void workThroughQueue(const WorkSettings& settings, Worker& worker, WorkerLink& user) {
  WorkQueue queue(settings.workFile, settings.waitsForWork, user.lockWait(), requireStartValue);
  bool wasIdle = false;
  while (worker.finishLeftovers()) {
    const auto next = queue.next();
    if (const auto* const claimed = std::get_if<ClaimedWork>(&next)) {
      if (!take(claimed->assignment, queue, worker)) return;
      wasIdle = false;
      continue;
    }
    const Idleness idleness = std::get<Idleness>(next);
    if (idleness != Idleness::kStopped) {
      if (!std::exchange(wasIdle, true)) user.say(describe(idleness, settings));
      if (!settings.waitsForWork) return;
      if (user.sleep(kBetweenLooksForWork)) continue;
    }
    user.say("Stopped.");
    return;
  }
}

}  // namespace culehmer
