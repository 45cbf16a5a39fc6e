#include "platform/utf8_output.h"

#include <windows.h>

#include <cstdio>

namespace culehmer::platform {

// The setting belongs to the console and outlives the program, so it is put back.
std::shared_ptr<void> showOutputAsUtf8() {
  // With no buffer a console gets a byte at a time, which splits characters and mixes the workers' lines.
  for (std::FILE* const stream : {stdout, stderr}) std::setvbuf(stream, nullptr, _IOFBF, 4096);
  const UINT original = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  return {nullptr, [original](void* /*nothing*/) { SetConsoleOutputCP(original); }};
}

}  // namespace culehmer::platform
