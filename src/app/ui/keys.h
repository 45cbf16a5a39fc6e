// What the keys of -k do.
#pragma once

#include <string>

#include "app/options/settings.h"

namespace culehmer {

inline constexpr char kPauseKey = ' ';

// Changes `settings`, and returns the answer for the screen; an empty one for a key that has no meaning.
// The screen itself acts on n, m and the key that pauses.
std::string pressKey(char key, Settings& settings);

}  // namespace culehmer
