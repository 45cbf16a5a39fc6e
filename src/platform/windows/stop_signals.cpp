#include "platform/stop_signals.h"

#include <windows.h>

#include <atomic>

#include "platform/windows/stop_window.h"

namespace culehmer::platform {
namespace {

std::atomic<bool> signalled = false;  // NOLINT(*-avoid-non-const-global-variables): a handler has no other

// Windows calls this on a thread of its own.
BOOL WINAPI raiseFlag(DWORD event) {
  signalled = true;
  // When the window closes, the process ends as soon as this returns. Waiting gives the save the few seconds
  // that Windows allows, and the end of main ends this thread too.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void catchStopSignals() { SetConsoleCtrlHandler(raiseFlag, TRUE); }

void signalStop() { signalled = true; }

bool stopSignalled() { return signalled; }

void catchSuspendSignal() {}

bool suspendSignalled() { return false; }

void suspend() {}

}  // namespace culehmer::platform
