// What all work on an engine does about faults: count them, go back, wait, move to a longer length or another
// plan, and in the end give up.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "common/error_counts.h"
#include "engine/engine.h"
#include "loop/user_link.h"

namespace culehmer {

struct LastGoodState {
  ErrorCounts& errors;
  std::function<std::uint64_t()> iteration;
  std::function<void()> save = [] {};  // with the new error counts
};

class Recovery {
 public:
  Recovery(std::uint64_t exponent, LengthFloor floor, Workload workload, LastGoodState lastGood,
           EngineSource& engines, UserLink& user);

  // An attempt that throws must leave no engine open, and then:
  //
  //   a failed check     is counted, and there is another attempt; if it persists, another plan is tried, and
  //                      when there is none, std::runtime_error;
  //   CardStalled        is as that, but is not counted, and the next attempt comes after a pause;
  //   other CardBusy     is waited out for as long as it lasts;
  //   PlanRefused        has another plan tried at once, and goes on to the caller when there is none;
  //   CardLost           goes on to the caller with the state saved, since only a new process can recover;
  //   other DeviceError  goes on with the state saved, since trying again would not bring a missing library;
  //   anything else      goes on to the caller.
  void run(const std::function<void()>& attempt);

  // A new engine, with new tables, whose length is not known to be too short.
  [[nodiscard]] std::unique_ptr<Engine> openEngine(const LoopSettings& settings);

  [[nodiscard]] const LengthFloor& floor() const { return floor_; }

 private:
  struct Opened {
    std::string engine;
    std::uint64_t length = 0;
    LengthFloor floor;  // as it was then
  };

  [[nodiscard]] std::unique_ptr<Engine> openAboveFloor();
  [[nodiscard]] std::unique_ptr<Engine> openLongerThan(std::uint64_t length);
  void afterRoundOff(double error);
  void afterWrongSquaring(std::uint64_t fault);
  void lengthen(const std::string& cause);
  int goBack(const std::string& cause);
  void awaitCard(const std::string& cause);
  void save() const;
  void judgeNewPlan(bool isDone);
  [[nodiscard]] bool changePlan();

  std::uint64_t exponent_;
  LengthFloor floor_;
  Workload workload_;
  LastGoodState lastGood_;
  EngineSource& engines_;
  UserLink& user_;
  std::optional<Opened> lastOpened_;

  // The iterations of the last good state when the user was told of a wait, and when the plan last changed.
  std::optional<std::uint64_t> waitedAt_;
  std::optional<std::uint64_t> planChangedAt_;

  // All three go by the iteration of the last good state, and the last two hold for the present length.
  std::map<std::uint64_t, int> returnsTo_;
  std::map<std::uint64_t, double> roundOffAfter_;
  std::map<std::uint64_t, std::uint64_t> checksumFaultAfter_;
};

}  // namespace culehmer
