// How the program names itself, on the screen and in results.
#pragma once

#include <string_view>

namespace culehmer {

inline constexpr std::string_view kProgramName = "cuLehmer";
inline constexpr std::string_view kVersion = CULEHMER_VERSION;
inline constexpr std::string_view kNameAndVersion = "cuLehmer v" CULEHMER_VERSION;

}  // namespace culehmer
