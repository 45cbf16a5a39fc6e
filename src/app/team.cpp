// --devices. Each worker is a process, because a card that fails can leave the driver unusable, or stuck, for
// all the threads of its process. The workers share the queue as any processes in one folder do.
#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "app/commands/commands.h"
#include "common/errors.h"
#include "platform/child_process.h"
#include "platform/stop_signals.h"

namespace culehmer {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{50};

struct Member {
  std::string label;
  std::vector<std::string> arguments;
  std::unique_ptr<platform::ChildProcess> process{};  // null unless it is running
  int status = kExitDone;
  bool isWanted = true;  // to be started, as soon as it is not running
};

std::vector<std::string> cardsOf(const Settings& settings) {
  const bool wantsAll = settings.devices.front() == kAllDevices;
  if (!wantsAll && settings.engine.isForCpu()) return settings.devices;
  try {
    std::vector<std::string> all(gpu::countCards());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = std::to_string(i);
    return wantsAll ? all : settings.devices;
  } catch (const gpu::Unavailable& cause) {
    throw InputError(fmt::format("--devices: no card can be used: {}", cause.what()));
  }
}

// The later flags beat --devices and any --label among the earlier ones.
std::vector<Member> teamFor(const Settings& settings, std::span<const std::string> arguments) {
  const std::vector<std::string> cards = cardsOf(settings);
  std::vector<Member> team;
  for (auto card = cards.begin(); card != cards.end(); ++card) {
    std::string label = fmt::format("{}{}card {}", settings.label, settings.label.empty() ? "" : ", ", *card);
    if (std::ranges::count(cards, *card) > 1)
      label += fmt::format(" #{}", std::count(cards.begin(), card, *card) + 1);
    std::vector<std::string> words(arguments.begin(), arguments.end());
    words.insert(words.end(), {"-d", *card, "--label=" + label});
    team.push_back({label, words});
  }
  return team;
}

// Returns whether the member has just failed.
bool lookAfter(Member& member, Console& console) {
  if (!member.process && member.status == kExitDone && std::exchange(member.isWanted, false) &&
      !platform::stopSignalled()) {
    member.process = std::make_unique<platform::ChildProcess>(member.arguments);
  }
  if (!member.process) return false;
  if (platform::stopSignalled()) member.process->relayStop();
  const std::optional<int> status = member.process->exitStatus();
  if (!status) return false;
  member.process.reset();
  member.status = *status == kExitDone || *status == kExitBadInput ? *status : kExitFailure;
  if (member.status == kExitFailure) {
    console.startLog();
    console.warn(fmt::format("the worker on {} has ended with status {}", member.label, *status));
  }
  return member.status != kExitDone;
}

bool isBusy(const Member& member) {
  return member.process || (member.isWanted && member.status == kExitDone);
}

}  // namespace

int runOnEachCard(const Settings& settings, std::span<const std::string> arguments, Console& console) {
  const bool hasQueue = settings.command == Command::kWork;
  if (hasQueue) {
    console.nameLog(settings.logFile);
    checkFilesForWork(settings);
  }
  std::vector<Member> team = teamFor(settings, arguments);
  if (settings.interactive) console.warn("keys are not taken with --devices");
  while (std::ranges::any_of(team, isBusy)) {
    bool anyFailed = false;
    for (Member& member : team) anyFailed |= lookAfter(member, console);
    // Any that has run out of work, or is just doing so, must look again for the test that has been dropped.
    for (Member& member : team) member.isWanted |= anyFailed && hasQueue;
    std::this_thread::sleep_for(kBetweenLooks);
  }
  for (const int status : {kExitFailure, kExitBadInput}) {
    if (std::ranges::count(team, status, &Member::status) != 0) return status;
  }
  return kExitDone;
}

}  // namespace culehmer
