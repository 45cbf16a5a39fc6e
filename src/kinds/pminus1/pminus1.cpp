#include "kinds/pminus1/pminus1.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "kinds/pminus1/factors.h"
#include "kinds/pminus1/odds.h"
#include "kinds/pminus1/stage1.h"
#include "kinds/pminus1/stage2.h"
#include "loop/cpu_task.h"

namespace culehmer {
namespace {

using GcdTask = CpuTask<std::vector<std::string>>;

// Of x − 1 after stage 1, and of the product after stage 2.
GcdTask startGcd(const Pm1Checkpoint& end, const std::vector<std::string>& known) {
  const Bounds bounds{end.bounds.b1, end.stage == 1 ? 0 : std::max(end.bounds.b2, end.coverage.to)};
  return GcdTask([term = end.term, stage = end.stage, known, bounds] {
    auto factors = factorsShownBy(term.value - (stage == 1 ? 1 : 0), term.exponent, known, bounds);
    requireIntact(term);
    return factors;
  });
}

std::uint64_t iterationsOf(const Stage2Plan& plan) {
  return static_cast<std::uint64_t>(std::ceil(plan.valuesCost));
}

PrpTerm oneFor(std::uint64_t exponent) { return sealed(PrpTerm{.exponent = exponent, .value = 1}); }

}  // namespace

PMinus1::PMinus1(Pm1Request request, const std::optional<TestFiles>& files, EngineSource& engines,
                 UserLink& user)
    : request_(std::move(request)),
      exponent_(request_.stakes.exponent),
      engines_(engines),
      user_(user),
      b1_(chooseB1()) {
  if (!files) return;
  firstStore_.emplace(stageSaves(*files, 1), user.warner(), request_.storesBehind);
  secondStore_.emplace(stageSaves(*files, 2), user.warner(), request_.storesBehind);
  loadSaves();
}

// Stage 2 needs nothing of the first GCD, so it starts at once, and is called off if that finds a factor.
Pm1Result PMinus1::run() {
  const Pm1Checkpoint first = runStage1();
  const GcdTask firstGcd = startGcd(first, request_.knownFactors);
  const auto hasFactor = [&] { return firstGcd.isDone() && !firstGcd.await(user_).empty(); };
  Pm1Checkpoint second;
  try {
    second = runStage2(first, hasFactor);
  } catch (const Interrupted&) {
    if (!hasFactor()) throw;
  } catch (const CardLost&) {
    throw;  // the next process takes the GCD again
  } catch (const std::runtime_error&) {
    if (firstGcd.await(user_).empty()) throw;
  }
  const bool needsSecondGcd = second.term.iteration != 0 && !hasFactor();
  const auto secondGcd =
      needsSecondGcd ? std::optional(startGcd(second, request_.knownFactors)) : std::nullopt;
  request_.leaveCard();

  Pm1Result result{.covered = {b1_, b1_},
                   .factors = firstGcd.await(user_),
                   .stage1Res64 = res64(first.term),
                   .ran = {.length = first.length, .errors = first.errors, .elapsed = first.elapsed}};
  if (!result.factors.empty() || !secondGcd) return result;

  result.covered.b2 = std::min(second.bounds.b2, second.coverage.whole);
  result.factors = secondGcd->await(user_);
  result.stage2Length = second.length;
  result.ran.elapsed += second.elapsed;
  result.ran.errors = second.errors;
  return result;
}

Stage2Room PMinus1::room(const LengthFloor& floor, bool countsOnAll) const {
  MemoryShare share = request_.memory();
  share.countsOnAll = countsOnAll;
  return stage2Room(exponent_, floor, share, engines_);
}

// 0 if none pays. Another program may have the memory now, and have given it back by stage 2.
std::uint64_t PMinus1::chooseB1() const {
  constexpr std::uint64_t kLeastWorthReporting = 10'000;
  if (request_.asked.b1 != 0) return request_.asked.b1;
  const Stage2Room atBest = room({}, true);
  if (request_.asked.b2 != 0) return matchingB1(request_.asked.b2, atBest);
  const std::uint64_t best = mostProfitableBounds(request_.stakes, atBest).value_or(Bounds()).b1;
  return request_.runsEvenAtALoss ? std::max(best, kLeastWorthReporting) : best;
}

// A stage 2 that has begun keeps its aim, however the memory has changed.
std::uint64_t PMinus1::chooseB2() const {
  if (request_.asked.b2 != 0) return std::max(request_.asked.b2, b1_);
  const std::uint64_t earlier = secondSaved_ ? secondSaved_->bounds.b2 : 0;
  if (secondSaved_ && secondSaved_->coverage.whole < earlier) return earlier;
  const Stage2Room now = room();
  if (request_.asked.b1 != 0) return std::max(earlier, matchingB2(b1_, now));
  const std::uint64_t best = mostProfitableB2(request_.stakes, b1_, now);
  return std::max(earlier, best == b1_ && request_.runsEvenAtALoss ? matchingB2(b1_, now) : best);
}

// Where B1 is ours to choose, an earlier choice for the same B2 or stakes stands, and so does a higher B1.
void PMinus1::loadSaves() {
  const auto suits = [&](const Pm1Checkpoint& saved) {
    if (request_.asked.b1 != 0) return saved.bounds.b1 == b1_;
    const bool isSameChoice = request_.asked.b2 != 0
                                  ? saved.bounds.b2 == request_.asked.b2
                                  : saved.chosenFor > 0 && saved.chosenFor == request_.stakes.testsSaved;
    return isSameChoice || (pays() && saved.bounds.b1 >= b1_);
  };
  const auto ofStage = [](unsigned stage) {
    return [stage](const Pm1Checkpoint& saved) {
      if (saved.stage != stage) throw InputError("is of the other stage");
    };
  };
  std::vector<Pm1Checkpoint> saves = storeOf(1)->load(ofStage(1));
  if (const auto found = std::ranges::find_if(saves, suits); found != saves.end()) {
    b1_ = found->bounds.b1;
    firstSaved_ = std::move(*found);
  } else if (!saves.empty() && pays()) {
    user_.say(fmt::format("The saved stage 1 of M{} has B1 = {}, so this one starts afresh.", exponent_,
                          saves.front().bounds.b1));
  }
  if (!pays()) return;
  saves = storeOf(2)->load(ofStage(2));
  if (!saves.empty() && saves.front().bounds.b1 == b1_) {
    secondSaved_ = std::move(saves.front());
  } else {
    for (const auto& file : storeOf(2)->saves().checkpoints)
      removeFile(file);  // or --status would go by them
  }
}

void PMinus1::announce(Bounds bounds) const {
  const double bits = request_.stakes.trialBits;
  user_.say(
      fmt::format("P-1 of M{} with B1 = {} and {}: the chance of a factor is {:.2f}%, after trial factoring "
                  "to {:g} bits.",
                  exponent_, bounds.b1, bounds.hasStage2() ? fmt::format("B2 = {}", bounds.b2) : "no stage 2",
                  100 * chanceOfFactor(exponent_, bits, bounds), bits));
}

Pm1Checkpoint PMinus1::runStage1() {
  const Bounds bounds{b1_, chooseB2()};
  announce(bounds);
  if (firstSaved_ && firstSaved_->term.iteration == firstSaved_->iterations) {
    user_.say(fmt::format("Stage 1 of M{} is done already.", exponent_));
    return std::exchange(firstSaved_, std::nullopt).value();
  }
  const CpuTask<SealedResidue> task([exponent = exponent_, b1 = b1_] {
    SealedResidue power{.value = stage1Exponent(exponent, b1)};
    power.seal = sealOf(power.value);
    return power;
  });
  const SealedResidue& power = task.await(user_);

  Pm1Checkpoint start =
      std::exchange(firstSaved_, std::nullopt)
          .value_or(Pm1Checkpoint{.term = oneFor(exponent_),
                                  .chosenFor = request_.asked == Bounds() ? request_.stakes.testsSaved : 0});
  start.bounds = bounds;
  start.iterations = mpz_sizeinbase(power.value.get_mpz_t(), 2);
  const auto next =
      bounds.hasStage2() ? planStage2(Coverage::afterStage1(b1_), bounds, room()) : std::nullopt;
  start.iterationsAfter = next ? iterationsOf(*next) : 0;
  Stage1 stage(std::move(start), power, storeOf(1));
  stage.run(engines_, user_);
  user_.say(fmt::format("Stage 1 of M{} gives 0x{:016x}, after {} squarings in {:.2f} s.", exponent_,
                        res64(stage.good().term), stage.good().iterations, stage.good().elapsed.count()));
  return stage.good();
}

// At iteration 0 if there is none to run.
Pm1Checkpoint PMinus1::runStage2(const Pm1Checkpoint& first, const std::function<bool()>& isCalledOff) {
  if (secondSaved_ && secondSaved_->origin != res64(first.term)) secondSaved_.reset();
  const Bounds bounds{b1_, chooseB2()};
  if (!bounds.hasStage2()) secondSaved_.reset();
  Pm1Checkpoint start = secondSaved_.value_or(Pm1Checkpoint{.stage = 2,
                                                            .term = oneFor(exponent_),
                                                            .origin = res64(first.term),
                                                            .coverage = Coverage::afterStage1(b1_),
                                                            .errors = first.errors});
  start.bounds = bounds;
  const auto lackMemory = [&] {
    user_.warn(fmt::format("there is too little memory for stage 2 of M{}, so its result is {}", exponent_,
                           start.coverage.whole == b1_ ? "for stage 1 alone" : "for the part that is done"));
  };
  if (start.coverage.whole >= bounds.b2) {
    if (!bounds.hasStage2() && request_.asked.b2 == 0 && std::isinf(stage2Cost({b1_, b1_ + 1}, room())))
      lackMemory();
    return start;
  }

  // One that has begun waits for the memory that other programs have.
  std::optional<Stage2Plan> plan = planStage2(start.coverage, bounds, room(start.floor));
  if (!plan && secondSaved_) plan = planStage2(start.coverage, bounds, room(start.floor, true));
  if (!plan) {
    lackMemory();
    return start;
  }
  if (bounds.b2 != first.bounds.b2 && first.iterationsAfter != 0 && !secondSaved_) announce(bounds);
  start.iterations = start.term.iteration + iterationsOf(*plan);
  Stage2 stage(std::move(start), first.term, storeOf(2),
               {.engines = engines_,
                .user = user_,
                .room = std::bind_front(&PMinus1::room, this),
                .isCalledOff = isCalledOff});
  stage.run();
  user_.say(fmt::format("Stage 2 of M{} has reached B2 = {}, in {:.2f} s.", exponent_, bounds.b2,
                        stage.good().elapsed.count()));
  return stage.good();
}

Pm1Store* PMinus1::storeOf(unsigned stage) {
  std::optional<Pm1Store>& store = stage == 1 ? firstStore_ : secondStore_;
  return store ? &*store : nullptr;
}

}  // namespace culehmer
