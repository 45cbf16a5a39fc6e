#include "work/locks.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>
#include <vector>

#include "common/io/disk.h"

namespace culehmer {
namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

// Another worker is done within this, so a stop does not cut such a wait short.
constexpr auto kShortWait = 500ms;
constexpr auto kUntilFirstWord = 1s;
constexpr auto kLongestPause = 100ms;
constexpr auto kBetweenReminders = 10min;

// A folder that is not ours to write to, or one like /dev/fd that takes no new files.
bool isNoPlaceForLocks(const std::error_code& cause) {
  return cause == std::errc::permission_denied || cause == std::errc::read_only_file_system ||
         cause == std::errc::no_such_file_or_directory || cause == std::errc::filename_too_long;
}

std::optional<Hold> tryOneLock(const fs::path& lock) try {
  const Hold hold = platform::tryToHold(lock, platform::Makers::kOtherProgramsToo).hold;
  return hold ? std::optional(hold) : std::nullopt;
} catch (const std::system_error& error) {
  if (!isNoPlaceForLocks(error.code())) throw;
  return Hold();
}

// Other programs lock whichever name they were given, so a link has two locks. A terminal or a pipe has none.
std::vector<fs::path> locksOf(const fs::path& file) {
  if (std::error_code ignored; fs::is_other(file, ignored)) return {};
  std::vector<fs::path> locks = {fs::path(file) += ".lck"};
  if (fs::path target = fileBehind(file); target != file) locks.push_back(target += ".lck");
  return locks;
}

fs::path claimFile(const fs::path& folder, std::uint64_t exponent) {
  return folder / fmt::format("M{}.claim", exponent);
}

}  // namespace

Hold lockFile(const fs::path& file, const LockWait& wait) {
  const auto began = std::chrono::steady_clock::now();
  auto nextWord = began + kUntilFirstWord;
  for (auto pause = 1ms;; pause = std::min(2 * pause, kLongestPause)) {
    if (const std::optional<Hold> hold = tryToLockFile(file)) return *hold;
    const auto now = std::chrono::steady_clock::now();
    const bool givesUp = now - began >= kShortWait && wait.stopRequested();
    if (now >= nextWord || (givesUp && now - began < kUntilFirstWord)) {
      wait.warn(fmt::format("waiting for the lock {}; if no program is using {}, delete the lock",
                            lockInTheWay(file).value_or(fs::path(file) += ".lck").string(),
                            file.filename().string()));
      nextWord = now + kBetweenReminders;
    }
    if (givesUp) throw StillLocked(file);
    std::this_thread::sleep_for(pause);
  }
}

std::optional<Hold> tryToLockFile(const fs::path& file) {
  const auto holds = std::make_shared<std::vector<Hold>>();
  for (const fs::path& lock : locksOf(file)) {
    const std::optional<Hold> hold = tryOneLock(lock);
    if (!hold) return std::nullopt;
    holds->push_back(*hold);
  }
  return Hold(holds);
}

std::optional<fs::path> lockInTheWay(const fs::path& file) {
  for (std::error_code ignored; const fs::path& lock : locksOf(file)) {
    if (fs::exists(lock, ignored)) return lock;
  }
  return std::nullopt;
}

std::optional<Hold> tryToClaim(const fs::path& folder, std::uint64_t exponent, const Warn& warn) {
  const fs::path claim = claimFile(folder, exponent);
  const platform::HoldAttempt attempt = platform::tryToHold(claim, platform::Makers::kOnlyThisProgram);
  if (attempt.isInDoubt && warn) {
    warn(fmt::format(
        "{} cannot be locked to see whether its worker is alive; if that has died, delete the file",
        claim.string()));
  }
  return attempt.hold ? std::optional(attempt.hold) : std::nullopt;
}

bool isClaimed(const fs::path& folder, std::uint64_t exponent) {
  return platform::isHeld(claimFile(folder, exponent));
}

}  // namespace culehmer
