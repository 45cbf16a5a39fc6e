// Picks the engine and the length for an exponent, from what the user asked for and what the card can do.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/engine.h"

namespace culehmer {

enum class EngineKind : std::uint8_t { kAuto, kFused, kCufft, kGmp };

struct EngineRequest {
  EngineKind kind = EngineKind::kAuto;
  std::uint64_t length = 0;   // in words; 0 leaves the choice to the program
  std::optional<int> device;  // the card that the user named, if any
};

class EngineChooser final : public EngineSource {
 public:
  // Takes one line for the user, such as that a forced length was raised.
  using Notify = std::function<void(const std::string&)>;

  // Throws InputError for a length that the engine does not have, or a card that is not there.
  EngineChooser(const EngineRequest& request, Notify notify);

  // Throws InputError where the request cannot serve this exponent.
  std::unique_ptr<Engine> open(std::uint64_t exponent, std::uint64_t longerThan) override;
  std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) override;

 private:
  EngineRequest request_;
  Notify notify_;
};

}  // namespace culehmer
