// An empty file that one process at a time can hold. Letting go removes it. If the holder dies instead, the
// system says so, and the file can be taken at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace culehmer::platform {

// Lets go when its last owner does.
using Hold = std::shared_ptr<void>;

// Other programs hold such a file just by making it, so nothing shows whether one of theirs is abandoned.
enum class Makers : std::uint8_t { kOnlyThisProgram, kOtherProgramsToo };

struct HoldAttempt {
  Hold hold{};             // null if the file is another's
  bool isInDoubt = false;  // the system cannot say whether that other is alive
};

// Never waits. Throws std::system_error if the file cannot be made.
HoldAttempt tryToHold(const std::filesystem::path& file, Makers makers);

// Whether someone holds it, or may. It changes nothing.
bool isHeld(const std::filesystem::path& file);

}  // namespace culehmer::platform
