// The lengths that a test must stay above.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace culehmer {

// Engines round differently, so a length that proved too short on one says nothing about another.
struct LengthFloor {
  std::uint64_t ofAll = 0;
  std::map<std::string, std::uint64_t, std::less<>> ofEngine{};

  // That engine's lengths up to this are ruled out.
  [[nodiscard]] std::uint64_t of(std::string_view engine) const {
    const auto own = ofEngine.find(engine);
    return std::max(ofAll, own == ofEngine.end() ? 0 : own->second);
  }

  void raise(std::string_view engine, std::uint64_t length) {
    ofEngine[std::string(engine)] = std::max(of(engine), length);
  }

  bool operator==(const LengthFloor&) const = default;
};

}  // namespace culehmer
