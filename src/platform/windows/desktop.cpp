#include "platform/desktop.h"

#include <windows.h>

#include <thread>

#include "platform/windows/stop_window.h"

namespace culehmer::platform {
namespace {

LRESULT CALLBACK hear(HWND window, UINT message, WPARAM isEnding, LPARAM reasons) {
  if (message == WM_CLOSE) {
    signalStop();
    return 0;
  }
  if (message == WM_ENDSESSION && isEnding != FALSE) {
    signalStop();
    // The process is ended as soon as this returns. The end of main ends this thread too.
    ShutdownBlockReasonCreate(window, L"Saving the test");
    Sleep(INFINITE);
  }
  return DefWindowProcW(window, message, isEnding, reasons);
}

// Once a program has loaded user32.dll, as NVIDIA's driver does, its console handler no longer hears of the
// end of the session. Only a window does, and not one that is for messages alone.
void listenForTheEnd() {
  WNDCLASSW kind = {};
  kind.lpfnWndProc = hear;
  kind.hInstance = GetModuleHandleW(nullptr);
  kind.lpszClassName = kStopWindowClass;
  RegisterClassW(&kind);
  CreateWindowExW(0, kStopWindowClass, stopWindowTitle(GetCurrentProcessId()).c_str(), WS_OVERLAPPED, 0, 0, 0,
                  0, nullptr, nullptr, kind.hInstance, nullptr);
  for (MSG message = {}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

// In Quick Edit mode a click starts a selection, and until that ends every write to the console waits.
std::shared_ptr<void> withoutQuickEdit() {
  HANDLE console = CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                               nullptr, OPEN_EXISTING, 0, nullptr);
  if (console == INVALID_HANDLE_VALUE) return nullptr;
  DWORD mode = 0;
  GetConsoleMode(console, &mode);
  const bool wasOn = (mode & ENABLE_QUICK_EDIT_MODE) != 0;
  if (wasOn) SetConsoleMode(console, (mode | ENABLE_EXTENDED_FLAGS) & ~DWORD{ENABLE_QUICK_EDIT_MODE});
  return {console, [mode, wasOn](HANDLE owned) {
            if (wasOn) SetConsoleMode(owned, mode | ENABLE_EXTENDED_FLAGS);
            CloseHandle(owned);
          }};
}

}  // namespace

std::shared_ptr<void> guardAgainstDesktop() {
  std::thread(listenForTheEnd).detach();
  return withoutQuickEdit();
}

std::shared_ptr<void> keepAwake() {
  SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
  return {nullptr, [](std::nullptr_t) { SetThreadExecutionState(ES_CONTINUOUS); }};
}

}  // namespace culehmer::platform
