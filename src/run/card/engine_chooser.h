// Picks the engine and the length for an exponent, from what the user asked for and what the card can do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cufftbench/choice/engine_request.h"
#include "engine/engine.h"
#include "run/card/card.h"
#include "run/card/card_tuning.h"
#include "run/card/failed_plans.h"

namespace culehmer {

// One thread at a time may use a chooser. The engines that it opens have a queue on the card to themselves.
class EngineChooser final : public EngineSource {
 public:
  // Throws InputError for a length that the engine does not have, or a card that is not there.
  // An empty `tuningFolder` is the current one. `notify` hears of such things as a forced length that was
  // raised.
  EngineChooser(EngineRequest request, Families families, Card& card, Warn notify,
                std::filesystem::path tuningFolder = {});

  // Throws InputError where the request cannot serve this exponent, and CardBusy while too little of the
  // card's memory is free.
  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override;
  EngineOutlook outlook(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override;
  std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) override;
  bool passOverLast() override;
  void rememberPassedOver() override;

  // The choice that a test would likely start on, found without a word. Nothing if it is not for the card.
  [[nodiscard]] std::optional<EngineChoice> plan(std::uint64_t exponent);

  // Before a whole test, where the choice is free: see CardTuning::raceFor.
  void raceFor(std::uint64_t exponent, const LockWait& wait);

  // For a check of the card: from now on neither the CPU nor another plan stands in for one that fails.
  // Throws NoCard.
  void keepToCard();

  // For the engines that are opened from now on, by any chooser that has this card.
  void setCardShared(bool isShared);

  // Null if there is none.
  [[nodiscard]] const std::shared_ptr<gpu::Device>& device();

  // The rest make choosers that share this one's card and tuning.

  [[nodiscard]] std::unique_ptr<EngineChooser> forAnotherThread(Warn notify) const;

  // For a work line that forces a length. Throws UnfitWork if no allowed engine has it.
  [[nodiscard]] std::unique_ptr<EngineChooser> withLength(std::uint64_t length) const;

  // Where the choice is free, one for each other engine of our own kernels that can run the exponent. Real
  // work may turn to any of them, after a timing, after round-off or to confirm a prime.
  [[nodiscard]] std::vector<std::unique_ptr<EngineSource>> rivalsFor(std::uint64_t exponent);

 private:
  struct Shared;

  struct Opening {
    EngineChoice choice;
    std::uint64_t exponent = 0;
    LengthFloor floor;
  };

  EngineChooser(std::shared_ptr<Shared> shared, EngineRequest request, Warn notify);

  [[nodiscard]] bool isForCpu(std::uint64_t exponent) const;
  void requireCpuToStandIn(std::uint64_t exponent);
  std::unique_ptr<Engine> openStandIn(std::uint64_t exponent);

  // These need a card.
  CardTuning& tuning();
  FailedPlans& failedPlans();
  std::optional<EngineChoice> bestSound(std::uint64_t exponent, const Families& among,
                                        const LengthFloor& floor);
  std::optional<EngineChoice> best(std::uint64_t exponent, const LengthFloor& floor);
  std::optional<EngineChoice> forced(std::uint64_t exponent, const LengthFloor& floor);
  std::optional<EngineChoice> choose(std::uint64_t exponent, const LengthFloor& floor);
  LengthFloor sparing(double bits, std::uint64_t exponent, LengthFloor floor);

  std::shared_ptr<Shared> shared_;
  EngineRequest request_;
  Families allowed_;  // by the request
  Warn notify_;
  std::shared_ptr<gpu::Device> queue_;
  std::optional<Opening> last_;
  std::vector<EngineChoice> passedOver_;  // and not yet remembered
};

}  // namespace culehmer
