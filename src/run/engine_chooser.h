// Picks the engine and the length for an exponent, from what the user asked for and what the card can do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cufftbench/choice/catalog.h"
#include "cufftbench/choice/engine_request.h"
#include "engine/engine.h"
#include "run/card.h"

namespace culehmer {

class EngineChooser final : public EngineSource {
 public:
  // Takes one line for the user, such as that a forced length was raised.
  using Notify = std::function<void(const std::string&)>;

  // Throws InputError for a length that the engine does not have, or a card that is not there.
  // An empty `tuningFolder` is the current one.
  EngineChooser(EngineRequest request, Families families, Card& card, Notify notify,
                std::filesystem::path tuningFolder = {});

  // Throws InputError where the request cannot serve this exponent.
  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override;
  std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) override;

  // This chooser, with the length that a work line forces. Throws UnfitWork if no allowed engine has it.
  [[nodiscard]] std::unique_ptr<EngineSource> withLength(std::uint64_t length);

 private:
  class WithLength;

  // What a test wants of its engine.
  struct Need {
    std::uint64_t exponent = 0;
    LengthFloor floor;
    Workload workload;
    std::uint64_t forcedLength = 0;
  };

  std::unique_ptr<Engine> open(const Need& need);
  std::unique_ptr<Engine> openWithoutCard(std::uint64_t exponent);
  std::unique_ptr<Engine> openWithoutLength(std::uint64_t exponent);
  void checkLength(std::uint64_t length) const;
  void checkMemory(const Transform& transform, const Need& need);

  // These need a card.
  const Catalog& catalog();
  std::optional<Transform> choose(const Need& need);
  Transform raceCudaLucasLength(const Transform& ours, std::uint64_t exponent);

  EngineRequest request_;
  Families families_;
  Families allowed_;  // by the request
  Card& card_;
  Notify notify_;
  std::filesystem::path tuningFolder_;
  std::optional<Catalog> catalog_;
  std::vector<std::uint64_t> cudaLucasLengths_;
  bool saidWhyNoCard_ = false;
};

}  // namespace culehmer
