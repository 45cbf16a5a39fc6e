// The program as the parent of worker processes: for --devices, and after its one card has been lost.
#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "app/commands/commands.h"
#include "app/pause.h"
#include "app/role.h"
#include "common/errors.h"
#include "common/io/disk.h"
#include "platform/stop_signals.h"
#include "run/launch/launcher.h"
#include "run/status/folder_marks.h"

namespace culehmer {
namespace {

std::vector<std::string> cardsOf(const Settings& settings) {
  const bool wantsAll = settings.devices.front() == kAllDevices;
  if (!wantsAll && settings.engine.isForCpu()) return settings.devices;
  try {
    std::vector<std::string> all(gpu::countCards());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = std::to_string(i);
    return wantsAll ? all : settings.devices;
  } catch (const gpu::Unavailable& cause) {
    throw NoCard(fmt::format("--devices: no card can be used: {}", cause.what()));
  }
}

auto starterOf(std::span<const std::string> arguments, platform::Keys keys) {
  return [words = std::vector(arguments.begin(), arguments.end()), keys](std::size_t lossesInARow) {
    return platform::startChild(withRole(roleAfter(lossesInARow), words), keys);
  };
}

// For --health, and for the user's command.
Warn reporterOfGivenUp(const std::string& card, Console& console, Events& events) {
  return [card, &console, &events](const std::string& line) {
    events.take({.type = Event::Type::kCardLost, .message = line, .hasGivenUp = true});
    try {
      replaceFile(givenUpMark(card), line + '\n');
    } catch (const std::system_error& error) {
      console.warn(error.what());
    }
  };
}

// The later flags beat --devices and any --label among the earlier ones.
std::vector<WorkerToLaunch> workerOnEachCard(const Settings& settings, std::span<const std::string> arguments,
                                             Console& console, Events& events) {
  const std::vector<std::string> cards = cardsOf(settings);
  std::vector<WorkerToLaunch> workers;
  for (auto card = cards.begin(); card != cards.end(); ++card) {
    std::string label = fmt::format("{}{}card {}", settings.label, settings.label.empty() ? "" : ", ", *card);
    if (std::ranges::count(cards, *card) > 1)
      label += fmt::format(" #{}", std::count(cards.begin(), card, *card) + 1);
    std::vector<std::string> words(arguments.begin(), arguments.end());
    words.insert(words.end(), {"-d", *card, "--label=" + label});
    workers.push_back({.name = "the worker on " + label,
                       .start = starterOf(words, platform::Keys::kWithheld),
                       .onGivenUp = reporterOfGivenUp(*card, console, events)});
  }
  return workers;
}

// Ctrl-Z reaches the workers too. The shell takes the terminal back as soon as this process is suspended.
void suspendAfterWorkers(Console& console) {
  constexpr Seconds kLongestWaitForSaves{5};
  if (!platform::suspendSignalled()) return;
  awaitNoTestRunning(kLongestWaitForSaves);
  suspendIfAsked(console);
}

LauncherHost hostFor(Console& console) {
  return {.warn =
              [&console](const std::string& line) {
                console.startLog();
                console.warn(line);
              },
          .stopRequested = platform::stopSignalled,
          .now = [] { return std::chrono::steady_clock::now(); },
          .sleep =
              [&console](std::chrono::milliseconds time) {
                suspendAfterWorkers(console);
                std::this_thread::sleep_for(time);
              }};
}

}  // namespace

int runOnEachCard(const Settings& settings, std::span<const std::string> arguments, Console& console) {
  const bool hasQueue = settings.command == Command::kWork;
  if (hasQueue) {
    console.nameLog(settings.logFile);
    checkFilesForWork(settings);
  }
  Events events(settings, console);
  const std::vector<WorkerToLaunch> workers = workerOnEachCard(settings, arguments, console, events);
  if (settings.interactive) console.warn("keys are not taken with --devices");
  return launch(workers, hasQueue, hostFor(console));
}

int runAgainOnLostCard(const Settings& settings, std::span<const std::string> arguments, Console& console) {
  console.nameLog(settings.logFile);
  Events events(settings, console);
  const WorkerToLaunch worker{.name = "the worker",
                              .start = starterOf(arguments, platform::Keys::kPassedOn),
                              .hasLostCard = true,
                              .onGivenUp = reporterOfGivenUp(settings.engine.card(), console, events)};
  return launch({&worker, 1}, false, hostFor(console));
}

}  // namespace culehmer
