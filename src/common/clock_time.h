#pragma once

#include <chrono>
#include <string>

namespace culehmer {

// [h:]m:ss
std::string clockTime(std::chrono::duration<double> time);

// [[d:]h:]m:ss
std::string calendarTime(std::chrono::duration<double> time);

}  // namespace culehmer
