// Keys from standard input as they are pressed, without waiting for Enter or for the user.
#pragma once

#include <memory>
#include <string>

namespace culehmer::platform {

// Puts the terminal back as it was when it goes.
class Keyboard {
 public:
  Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard();

  // What was typed since the last call.
  [[nodiscard]] std::string pressed();

 private:
  struct Terminal;
  std::unique_ptr<Terminal> original_;  // null until the terminal has been changed
};

}  // namespace culehmer::platform
