#pragma once

namespace culehmer {

inline constexpr int kExitDone = 0;  // or stopped on request
inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadInput = 2;

// Only from a worker to its parent: the state is saved, and a new process may get the card back.
inline constexpr int kExitCardLost = 75;

}  // namespace culehmer
