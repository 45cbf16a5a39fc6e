// Another run of this program, which shares its screen and does not outlive it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace culehmer::platform {

// It is ended, if need be, when this goes.
class ChildProcess {
 public:
  ChildProcess() = default;
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  virtual ~ChildProcess() = default;

  // Passes on a request to save and stop that this process has had.
  virtual void relayStop() = 0;

  // Nothing while it runs. After a crash it is some number above 2.
  [[nodiscard]] virtual std::optional<int> exitStatus() = 0;
};

enum class Keys : std::uint8_t { kWithheld, kPassedOn };

// Throws std::system_error.
std::unique_ptr<ChildProcess> startChild(std::span<const std::string> arguments, Keys keys);

// Makes this process a new run of the program, with its id but nothing that it had loaded. Returns only where
// that cannot be done, as on Windows.
void startAfresh(std::span<const std::string> arguments);

}  // namespace culehmer::platform
