// The hidden window through which a run of this program is asked to stop.
#pragma once

#include <windows.h>

#include <string>

namespace culehmer::platform {

inline constexpr const wchar_t* kStopWindowClass = L"cuLehmer";

inline std::wstring stopWindowTitle(DWORD process) { return L"cuLehmer " + std::to_wstring(process); }

// Null until that process has made it.
inline HWND stopWindowOf(DWORD process) {
  return FindWindowW(kStopWindowClass, stopWindowTitle(process).c_str());
}

// Sets what stopSignalled gives.
void signalStop();

}  // namespace culehmer::platform
