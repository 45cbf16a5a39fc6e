#pragma once

#include <ctime>

namespace culehmer::platform {

// The time of day in the user's zone. Unlike std::localtime, any thread may call it.
std::tm localTime();

}  // namespace culehmer::platform
