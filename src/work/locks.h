// How workers keep out of each other's way, and out of AutoPrimeNet's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "common/errors.h"
#include "common/warn.h"
#include "platform/held_file.h"

namespace culehmer {

// The functions below throw std::system_error where the disk refuses. In a folder that we may not write to,
// a lock succeeds with an empty hold: nothing there is ours to spoil. A claim never does.
using platform::Hold;

// The user's side of a wait for a lock.
struct LockWait {
  std::function<bool()> stopRequested = [] { return false; };
  Warn warn = [](const std::string& /*line*/) {};
};

struct StillLocked : Interrupted {
  explicit StillLocked(std::filesystem::path name) : file(std::move(name)) {}
  std::filesystem::path file;
};

// Waits for `file`.lck, the lock that GIMPS's programs share. A stop throws StillLocked. Whoever holds
// another lock meanwhile must limit the wait, or there could be a deadlock.
[[nodiscard]] Hold lockFile(const std::filesystem::path& file, const LockWait& wait);

// Nothing if someone else has it.
std::optional<Hold> tryToLockFile(const std::filesystem::path& file);

// A hint only, since it may change at once.
std::optional<std::filesystem::path> lockInTheWay(const std::filesystem::path& file);

// M<p>.claim: the sole right to an exponent's files in `folder`. Nothing if another worker has it.
std::optional<Hold> tryToClaim(const std::filesystem::path& folder, std::uint64_t exponent,
                               const Warn& warn = nullptr);

// Whether a worker has it at this moment. It changes nothing.
bool isClaimed(const std::filesystem::path& folder, std::uint64_t exponent);

}  // namespace culehmer
