#pragma once

namespace culehmer::platform {

// PrimeNet's number for the operating system that a result was computed on.
#ifdef _WIN32
inline constexpr int kPrimeNetPort = 4;
#else
inline constexpr int kPrimeNetPort = 8;
#endif

}  // namespace culehmer::platform
