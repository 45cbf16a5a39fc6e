// What --status prints, for people and for scripts (docs/using/status.md).
#pragma once

#include <array>
#include <ctime>
#include <string>
#include <string_view>
#include <vector>

#include "run/status/folder_status.h"

namespace culehmer {

std::vector<std::string> statusLines(const FolderStatus& status, const WorkSettings& settings,
                                     std::time_t now);

// One object on one line, in plain ASCII.
std::string statusJson(const FolderStatus& status, std::time_t now);

// Both forms use these words.
constexpr std::string_view nameOf(TestStatus::State state) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"waiting", "stopped", "running", "finished", "refused"});
  return kNames.at(static_cast<std::size_t>(state));
}

constexpr std::string_view nameOf(SaveGroup::State kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"unfinished", "finished", "rejected"});
  return kNames.at(static_cast<std::size_t>(kind));
}

}  // namespace culehmer
