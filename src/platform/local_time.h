#pragma once

#include <ctime>

namespace culehmer::platform {

// The time of day in the user's zone. Unlike std::localtime, any thread may call it.
std::tm localTime(std::time_t when = std::time(nullptr));

}  // namespace culehmer::platform
