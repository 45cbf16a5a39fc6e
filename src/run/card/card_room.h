// Which tests may run on a card together.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "kinds/kind.h"
#include "run/card/engine_chooser.h"

namespace culehmer {

// The most that `--workers auto` runs.
inline constexpr unsigned kMostWorkersUnasked = 6;

// Tests always need the memory for all of them. Unless the user has asked for several, they must also be
// small enough to get more from the card together than one after another.
class CardRoom {
 public:
  CardRoom(EngineChooser& engines, Kinds kinds, bool severalAreAskedFor, LockWait wait);

  // Whether it is worth looking for another.
  [[nodiscard]] bool mayTakeMore(std::span<const Assignment> running);

  [[nodiscard]] bool admits(std::span<const Assignment> running, const Assignment& next);

  // Just before `next` starts. Notes for the engines that open from now on whether the card is shared. If it
  // is not, this is when it can be timed.
  void prepare(std::span<const Assignment> running, const Assignment& next);

 private:
  struct Demand {
    std::uint64_t words = 0;  // 0 for a test on the CPU
    std::uint64_t bytes = 0;
  };

  [[nodiscard]] Demand demandOf(std::span<const Assignment> tests);
  [[nodiscard]] std::optional<EngineChoice> plan(const Assignment& test);

  EngineChooser& engines_;
  Kinds kinds_;
  bool severalAreAskedFor_;
  LockWait wait_;
  std::uint64_t budget_ = 0;  // in bytes
};

}  // namespace culehmer
