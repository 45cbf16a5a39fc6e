#pragma once

#include <chrono>
#include <string>

namespace culehmer {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// [h:]m:ss
std::string clockTime(Seconds time);

// [[d:]h:]m:ss
std::string calendarTime(Seconds time);

}  // namespace culehmer
