// Whether the work in a folder is going on as it should.
#pragma once

#include <chrono>
#include <ctime>
#include <string>

#include "run/status/folder_status.h"

namespace culehmer {

// Far longer than a test spends on anything but iterations, such as timing the card or a last Jacobi check.
inline constexpr std::chrono::minutes kLongestSilence{30};

struct Health {
  bool isWell = true;
  std::string words;  // one line
};

Health healthOf(const FolderStatus& status, std::time_t now);

}  // namespace culehmer
