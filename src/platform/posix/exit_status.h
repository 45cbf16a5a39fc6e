// How a child process has ended, in the numbers that a shell gives.
#pragma once

#include <sys/wait.h>

namespace culehmer::platform {

inline constexpr int kCannotRun = 127;

inline int statusAsInShell(int ending) {
  constexpr int kEndedBySignal = 128;
  return WIFEXITED(ending) ? WEXITSTATUS(ending) : kEndedBySignal + WTERMSIG(ending);
}

}  // namespace culehmer::platform
