#include "platform/keyboard.h"

#include <conio.h>

namespace culehmer::platform {

// The console hands over single keys as it is, so there is nothing to put back.
struct Keyboard::Terminal {};

Keyboard::Keyboard() = default;

Keyboard::~Keyboard() = default;

std::string Keyboard::pressed() {
  std::string keys;
  while (_kbhit() != 0) {
    const int key = _getch();
    // Arrows and function keys come as two codes, and the second would pass for a letter.
    if (key == 0 || key == 0xE0) {
      static_cast<void>(_getch());
    } else {
      keys += static_cast<char>(key);
    }
  }
  return keys;
}

}  // namespace culehmer::platform
