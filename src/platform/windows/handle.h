#pragma once

#include <windows.h>

#include <memory>
#include <system_error>

namespace culehmer::platform {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

// Straight after a call to Windows, which knows why it failed.
inline void requireSuccess(bool succeeded, const char* trouble) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), trouble);
}

}  // namespace culehmer::platform
