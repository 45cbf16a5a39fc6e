#include "platform/keyboard.h"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>

namespace culehmer::platform {
namespace {

// A background job that touches its terminal is suspended, which would halt the test unnoticed.
bool inBackground() {
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

}  // namespace

struct Keyboard::Terminal {
  termios modes;
};

Keyboard::Keyboard() = default;

Keyboard::~Keyboard() {
  if (original_ && !inBackground()) tcsetattr(STDIN_FILENO, TCSANOW, &original_->modes);
}

std::string Keyboard::pressed() {
  if (inBackground()) return {};

  // Looked at every time, since the shell resets the terminal when the job is suspended and resumed.
  if (termios modes = {}; tcgetattr(STDIN_FILENO, &modes) == 0 && (modes.c_lflag & ICANON) != 0) {
    if (!original_) original_ = std::make_unique<Terminal>(Terminal{modes});
    modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
  }

  pollfd input = {.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  if (poll(&input, 1, 0) <= 0) return {};
  std::array<char, 64> keys = {};
  const ssize_t count = read(STDIN_FILENO, keys.data(), keys.size());
  return count > 0 ? std::string(keys.data(), static_cast<std::size_t>(count)) : std::string();
}

}  // namespace culehmer::platform
