#include "run/queue/work_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "common/io/disk.h"
#include "run/outbox/finishing.h"
#include "run/outbox/outbox.h"
#include "run/queue/worker_pool.h"
#include "saves/finished_saves.h"
#include "work/folder_files.h"

namespace culehmer {
namespace {

using enum Idleness::Cause;

constexpr Seconds kBetweenLooksForWork{1};

// While tests run there is less hurry.
constexpr Seconds kBetweenLooksForMore{5};

// For trouble that may pass, as when another program has the work file open, before the run is given up.
constexpr int kMostLooksAtTrouble = 3;

// One on the card, and one whose rest is for the CPU.
constexpr std::size_t kTurnsOfWorker = 2;

// A line that a worker has, and what has come of it.
struct Turn {
  Turn(ClaimedWork claimed, const WorkSettings& settings, const Worker& taker)
      : work(std::move(claimed)), worker(taker), watched(work.assignment, settings, worker.user) {}

  void take(const WorkSettings& settings, const CardTurn& card) try {
    hasResult = worker.test(work, settings, watched, card);
  } catch (const NeedlessWork& needless) {
    refusal = {Standing::State::kAnswered, needless.what()};
    if (work.file.value().linesOf(work.assignment.exponent).size() == 1)
      removeSaves(kindNamed(settings.kinds, work.assignment.worktype).saves({{}, work.assignment.exponent}));
  } catch (const UnfitWork& error) {
    refusal = {Standing::State::kRefused, error.what()};
  } catch (const UnreadableFile& error) {
    refusal = {Standing::State::kUnreadable, error.what()};
  }

  ClaimedWork work;
  const Worker& worker;
  WatchedTest watched;
  std::atomic<bool> isOnCard = true;
  bool hasResult = false;
  std::optional<Standing> refusal;
};

// One thread claims the lines, hands them to the workers and delivers their results.
class QueueRun {
 public:
  QueueRun(const WorkSettings& settings, std::span<const Worker> workers, CardRoom& room, WorkerLink& user,
           std::stop_source stop)
      : settings_(settings),
        workers_(workers),
        room_(room),
        user_(user),
        turns_(kTurnsOfWorker * workers.size()),
        pool_(turns_.size(), std::move(stop)) {}

  void run() {
    try {
      while (look()) {
      }
    } catch (const Interrupted&) {
      if (pool_.isIdle()) user_.say("Stopped.");
    }
    while (!pool_.isIdle()) awaitEnding(kBetweenLooksForMore);
  }

 private:
  // Each of these, down to `idle`, returns whether to go on.
  bool look() {
    const std::vector<Holdup> holdups = outbox_.deliverAll();
    const Worker* const worker = freeWorker();
    const std::vector<Assignment> others = onCard();
    if (worker == nullptr || !pool_.freePlace() || !room_.mayTakeMore(others))
      return awaitEnding(kBetweenLooksForMore);
    std::set<std::uint64_t> exponents;
    for (const std::optional<Turn>& turn : turns_) {
      if (turn) exponents.insert(turn->work.assignment.exponent);
    }
    WorkQueue::Found next = queue_.next(exponents);
    if (const auto* const idleness = std::get_if<Idleness>(&next))
      return pool_.isIdle() ? idle(*idleness, holdups) : awaitEnding(kBetweenLooksForMore);
    if (room_.admits(others, std::get<ClaimedWork>(next).assignment))
      return start(std::get<ClaimedWork>(std::move(next)), *worker, others);
    next = Idleness();                          // which gives up the claim
    return awaitEnding(std::chrono::hours(1));  // no line overtakes one that has to wait for room
  }

  bool start(ClaimedWork work, const Worker& taker, const std::vector<Assignment>& others) {
    const std::size_t place = pool_.freePlace().value();
    Turn& turn = turns_[place].emplace(std::move(work), settings_, taker);
    shareOutCard();
    const KindTraits& kind = kindNamed(settings_.kinds, turn.work.assignment.worktype).traits();
    if (settings_.shift && !kind.hasShift)
      noticeOnce_(fmt::format("--shift has no effect on {}, which runs with no shift.", kind.name));
    room_.prepare(others, turn.work.assignment);
    for (const Worker& worker : workers_) worker.showLabel(!others.empty());
    const CardTurn card{.tests = [this] { return testsOnCard_.load(); },
                        .leave =
                            [this, &turn] {
                              turn.isOnCard = false;
                              pool_.wake();
                            }};
    pool_.start(place, [this, &turn, card] { turn.take(settings_, card); });
    return true;
  }

  bool awaitEnding(Seconds patience) {
    const std::optional<std::size_t> place = pool_.awaitAny(patience);
    if (!place) {
      shareOutCard();
      return true;
    }
    const Turn& turn = turns_[*place].value();
    if (turn.hasResult) {
      outbox_.deliver(turn.work.assignment.exponent, &turn.worker.user);
      queue_.tryAgain();
      idleLine_.clear();
      isKnownToBeEmpty_ = false;
      looksAtTrouble_ = 0;
    } else if (turn.refusal) {
      queue_.passOver(turn.work.line, *turn.refusal);
    }
    turns_[*place].reset();
    shareOutCard();
    return !user_.stopRequested();
  }

  bool idle(const Idleness& idleness, const std::vector<Holdup>& holdups) {
    const auto holdup = std::ranges::find_if(
        holdups, [&](const Holdup& each) { return each.isOurs || idleness.cause == kAwaitsResult; });
    const bool isHeldUp = holdup != holdups.end();
    if (settings_.waitsForWork) {
      describe(idleness);
      tellIfEmpty(idleness);
    } else if (!isHeldUp && idleness.cause < kAwaitsResult) {
      if (idleness.cause != kMistake) describe(idleness);
      tellIfEmpty(idleness);
      if (idleness.cause == kMistake) throw InputError(idleness.words);
      return false;
    } else if (!(isHeldUp && holdup->isLock) && ++looksAtTrouble_ > kMostLooksAtTrouble) {
      if (!isHeldUp && idleness.cause == kUnreadable) throw InputError(idleness.words);
      throw std::runtime_error(isHeldUp ? holdup->cause : lineFor(idleness));
    }
    queue_.tryAgain();
    if (!user_.sleep(kBetweenLooksForWork)) throw Interrupted();
    return true;
  }

  void describe(const Idleness& idleness) {
    const std::string line = lineFor(idleness);
    if (std::exchange(idleLine_, line) == line) return;
    if (idleness.cause >= kAwaitsResult) {
      user_.warn(line + "; trying again every second");
    } else {
      user_.say(line + (settings_.waitsForWork ? " Waiting for more." : ""));
    }
  }

  void tellIfEmpty(const Idleness& idleness) {
    if (idleness.cause > kMistake || std::exchange(isKnownToBeEmpty_, true)) return;
    user_.tell({.type = Event::Type::kQueueEmpty, .message = lineFor(idleness)});
  }

  void shareOutCard() {
    const std::size_t tests = std::max<std::size_t>(onCard().size(), 1);
    testsOnCard_ = static_cast<unsigned>(tests);
    for (std::optional<Turn>& turn : turns_) {
      if (turn) turn->watched.shareCardAmong(tests);
    }
  }

  [[nodiscard]] std::string lineFor(const Idleness& idleness) const {
    const std::string file = settings_.workFile.string();
    if (idleness.cause == kAllTaken)
      return fmt::format("All the work in {} is taken by other workers.", file);
    if (idleness.cause == kAwaitsResult)
      return fmt::format("a line of {} waits for a result to be recorded", file);
    if (idleness.cause != kNoWork) return idleness.words;
    return fmt::format("There is no more work in {}{}.{}", file,
                       idleness.words.empty() ? "" : " that can run here; " + idleness.words,
                       workerAdvice(settings_.workFile));
  }

  // Null if each has a line on the card.
  [[nodiscard]] const Worker* freeWorker() const {
    const auto free = std::ranges::find_if(workers_, [&](const Worker& worker) {
      return std::ranges::none_of(turns_, [&](const std::optional<Turn>& turn) {
        return turn && turn->isOnCard && &turn->worker == &worker;
      });
    });
    return free == workers_.end() ? nullptr : &*free;
  }

  [[nodiscard]] std::vector<Assignment> onCard() const {
    std::vector<Assignment> tests;
    for (const std::optional<Turn>& turn : turns_) {
      if (turn && turn->isOnCard) tests.push_back(turn->work.assignment);
    }
    return tests;
  }

  const WorkSettings& settings_;
  std::span<const Worker> workers_;
  CardRoom& room_;
  WorkerLink& user_;
  ResultsIndex results_{settings_.resultsFile, textVerdictsOf(settings_.kinds)};
  Outbox outbox_{settings_, results_, user_};
  WorkQueue queue_{settings_, results_, user_.lockWait()};
  WarnOnce noticeOnce_{user_.sayer()};
  std::string idleLine_;  // that was said last
  bool isKnownToBeEmpty_ = false;
  int looksAtTrouble_ = 0;
  std::atomic<unsigned> testsOnCard_ = 1;
  std::vector<std::optional<Turn>> turns_;  // by place in the pool
  WorkerPool pool_;                         // last, so that its threads end first
};

// There is no other work to go on with, so a lock is waited for.
void deliverOrThrow(Outbox& outbox, std::uint64_t exponent, WorkerLink& user, bool isNew) {
  for (auto holdup = outbox.deliver(exponent, isNew ? &user : nullptr); holdup;
       holdup = outbox.deliver(exponent)) {
    if (!holdup->isLock) throw std::runtime_error(holdup->cause);
    if (!user.sleep(kBetweenLooksForWork)) throw Interrupted();
  }
}

}  // namespace

void testExponent(const Assignment& wanted, const WorkSettings& settings, const Worker& worker,
                  CardRoom& room) {
  const std::uint64_t exponent = wanted.exponent;
  const std::optional<Hold> claim = tryToClaim({}, exponent, worker.user.warner());
  if (!claim) {
    worker.user.say(fmt::format("M{} is taken by another worker in this folder.", exponent));
    return;
  }
  ResultsIndex results(settings.resultsFile, textVerdictsOf(settings.kinds));
  Outbox outbox(settings, results, worker.user);
  outbox.deliverAll();
  const std::optional<FinishingNote> leftover = readNote({}, exponent, worker.user.warner());
  if (leftover) deliverOrThrow(outbox, exponent, worker.user, false);
  // Its test is over, unless its proof turned out to be lost.
  if (leftover && asksFor(leftover->assignment, wanted) &&
      (leftover->proofPower == 0 || hasResult(*leftover, results)))
    return;
  worker.user.heedStop();
  results.update();
  const ClaimedWork work{wanted, *claim, results.of(exponent)};
  WatchedTest watched(wanted, settings, worker.user);
  room.prepare({}, wanted);
  if (!worker.test(work, settings, watched)) throw Interrupted();
  deliverOrThrow(outbox, exponent, worker.user, true);
}

void workThroughQueue(const WorkSettings& settings, std::span<const Worker> workers, CardRoom& room,
                      WorkerLink& user, std::stop_source stop) {
  QueueRun(settings, workers, room, user, std::move(stop)).run();
}

}  // namespace culehmer
