#include "app/pause.h"

#include <system_error>
#include <thread>

#include "app/ui/keys.h"
#include "platform/keyboard.h"
#include "platform/stop_signals.h"
#include "run/status/folder_marks.h"
#include "run/status/running_note.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenLooksForPause{0.2};

}  // namespace

PauseWatch::PauseWatch() : ticker_(kBetweenLooksForPause, [this] { look(); }) { look(); }

void PauseWatch::look() {
  if (!platform::suspendSignalled() && !isFolderPaused()) return;
  hasSeenPause_ = true;
  stop_.request_stop();
}

bool sitOutPause(Console& console, bool takesKeys) {
  if (platform::stopSignalled()) return false;
  suspendIfAsked(console);
  if (isFolderPaused()) {
    console.startLog();
    console.say("Paused, with the card free. To go on, run culehmer --resume in this folder.");
  }
  for (platform::Keyboard keyboard; isFolderPaused() && !platform::stopSignalled();) {
    if (takesKeys && keyboard.pressed().find(kPauseKey) != std::string::npos) togglePause(console);
    suspendIfAsked(console);
    std::this_thread::sleep_for(kBetweenLooksForPause);
  }
  console.say(platform::stopSignalled() ? "Stopped." : "Going on.");
  return !platform::stopSignalled();
}

void togglePause(Console& console) try {
  setFolderPaused(!isFolderPaused());
} catch (const std::system_error& error) {
  console.warn(error.what());
}

void suspendIfAsked(Console& console) {
  if (platform::suspendSignalled()) console.withNothingBelow(platform::suspend);
}

bool awaitNoTestRunning(Seconds limit) {
  const auto began = Clock::now();
  while (!runningTests().empty()) {
    if (Clock::now() - began >= limit || platform::stopSignalled()) return false;
    std::this_thread::sleep_for(kBetweenLooksForPause);
  }
  return true;
}

}  // namespace culehmer
