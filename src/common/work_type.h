#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace culehmer {

enum class WorkType : std::uint8_t { kLl, kPrp, kCert };

inline constexpr std::array kWorkTypes = {WorkType::kLl, WorkType::kPrp, WorkType::kCert};

// PrimeNet's `worktype`.
constexpr std::string_view nameOf(WorkType type) {
  if (type == WorkType::kLl) return "LL";
  return type == WorkType::kPrp ? "PRP-3" : "Cert";
}

constexpr WorkType typeNamed(std::string_view name) {
  if (name == nameOf(WorkType::kLl)) return WorkType::kLl;
  return name == nameOf(WorkType::kPrp) ? WorkType::kPrp : WorkType::kCert;
}

}  // namespace culehmer
