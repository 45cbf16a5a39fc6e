#include "platform/stop_signals.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace culehmer::platform {
namespace {

std::atomic<bool> signalled = false;  // NOLINT(*-avoid-non-const-global-variables): a handler has no other
std::atomic<bool> isSuspendAsked = false;  // NOLINT(*-avoid-non-const-global-variables): as above
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may not take a lock");

void handleWith(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

bool isIgnored(int signal) {
  struct sigaction action = {};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

}  // namespace

void catchStopSignals() {
  const auto raiseFlag = [](int /*signal*/) { signalled = true; };
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) handleWith(signal, raiseFlag);
  // Under nohup the user wants the run to outlive the terminal.
  if (!isIgnored(SIGHUP)) handleWith(SIGHUP, raiseFlag);
  for (const int signal : {SIGPIPE, SIGXFSZ}) handleWith(signal, SIG_IGN);
}

bool stopSignalled() { return signalled; }

void catchSuspendSignal() {
  if (isIgnored(SIGTSTP)) return;
  handleWith(SIGTSTP, [](int /*signal*/) { isSuspendAsked = true; });
  handleWith(SIGCONT, [](int /*signal*/) { isSuspendAsked = false; });
}

bool suspendSignalled() { return isSuspendAsked; }

void suspend() {
  handleWith(SIGTSTP, SIG_DFL);
  if (isSuspendAsked.exchange(false)) static_cast<void>(std::raise(SIGTSTP));
  catchSuspendSignal();
}

}  // namespace culehmer::platform
