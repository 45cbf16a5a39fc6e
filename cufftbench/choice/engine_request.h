// What the user has asked for with --engine, -f and -d.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/family.h"

namespace culehmer {

inline constexpr std::string_view kAutoEngine = "auto";
inline constexpr std::string_view kCpuEngine = "gmp";

struct EngineRequest {
  std::string name{kAutoEngine};        // or kCpuEngine, or a family's
  std::uint64_t length = 0;             // in words; 0 leaves the choice to the program
  std::optional<std::string> device{};  // the card that the user named, if any

  [[nodiscard]] bool isAuto() const { return name == kAutoEngine; }
  [[nodiscard]] bool isForCpu() const { return name == kCpuEngine; }
  [[nodiscard]] std::string card() const { return device.value_or("0"); }

  [[nodiscard]] Families allowedOf(Families families) const {
    std::erase_if(families, [&](const EngineFamily* family) { return !isAuto() && family->name() != name; });
    return families;
  }
};

}  // namespace culehmer
