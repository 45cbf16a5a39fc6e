#pragma once

#include <cstdint>
#include <string_view>

namespace culehmer {

enum class EngineKind : std::uint8_t { kAuto, kFused, kCufft, kGmp };

constexpr std::string_view nameOf(EngineKind kind) {
  switch (kind) {
    case EngineKind::kFused: return "fused";
    case EngineKind::kCufft: return "cufft";
    case EngineKind::kGmp: return "gmp";
    case EngineKind::kAuto: break;
  }
  return "auto";
}

}  // namespace culehmer
