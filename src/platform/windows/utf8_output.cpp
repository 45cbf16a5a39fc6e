#include "platform/utf8_output.h"

#include <windows.h>

namespace culehmer::platform {

// The setting belongs to the console and outlives the program, so it is put back.
std::shared_ptr<void> showOutputAsUtf8() {
  const UINT original = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  return {nullptr, [original](void* /*nothing*/) { SetConsoleOutputCP(original); }};
}

}  // namespace culehmer::platform
