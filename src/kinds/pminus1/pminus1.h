// P−1 factoring of one exponent: the bounds, the two stages and their GCDs.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kinds/pminus1/bounds_choice.h"
#include "kinds/pminus1/card_memory.h"
#include "kinds/pminus1/pm1_checkpoint.h"
#include "loop/user_link.h"
#include "math/outcomes.h"

namespace culehmer {

struct Pm1Request {
  Stakes stakes;
  Bounds asked{};  // 0 for a bound that is to be chosen
  std::vector<std::string> knownFactors{};
  bool runsEvenAtALoss = false;
  std::function<MemoryShare()> memory = [] { return MemoryShare(); };
  std::function<void()> leaveCard = [] {};  // called once only GCDs are left
  int* storesBehind = nullptr;              // for its CheckpointStores
};

struct Pm1Result {
  Bounds covered;
  std::vector<std::string> factors{};
  std::uint64_t stage1Res64 = 0;
  HowItRan ran{};  // with stage 1's length, and the time on the engines
  std::uint64_t stage2Length = 0;
};

class PMinus1 {
 public:
  // It goes on from the saves in `files`, and saves there. With none, no file is touched. Throws as
  // EngineSource::outlook does.
  PMinus1(Pm1Request request, const std::optional<TestFiles>& files, EngineSource& engines, UserLink& user);

  // False if the bounds were ours to choose, and all cost more than they are likely to save.
  [[nodiscard]] bool pays() const { return b1_ != 0; }

  // Only if it pays. Throws as TestLoop does.
  [[nodiscard]] Pm1Result run();

 private:
  [[nodiscard]] Stage2Room room(const LengthFloor& floor = {}, bool countsOnAll = false) const;
  [[nodiscard]] std::uint64_t chooseB1() const;
  [[nodiscard]] std::uint64_t chooseB2() const;
  void loadSaves();
  void announce(Bounds bounds) const;
  [[nodiscard]] Pm1Checkpoint runStage1();
  [[nodiscard]] Pm1Checkpoint runStage2(const Pm1Checkpoint& first, const std::function<bool()>& isCalledOff);
  [[nodiscard]] Pm1Store* storeOf(unsigned stage);

  Pm1Request request_;
  std::uint64_t exponent_;
  EngineSource& engines_;
  UserLink& user_;
  std::optional<Pm1Store> firstStore_;
  std::optional<Pm1Store> secondStore_;
  std::uint64_t b1_ = 0;
  std::optional<Pm1Checkpoint> firstSaved_;  // both are for that B1
  std::optional<Pm1Checkpoint> secondSaved_;
};

}  // namespace culehmer
