#include "app/events/event_command.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "platform/shell_command.h"

namespace culehmer {
namespace {

constexpr Seconds kBetweenLooksForEvents{0.1};

}  // namespace

EventCommand::EventCommand(std::string command, Warn warn, Seconds limit)
    : command_(std::move(command)), warn_(std::move(warn)), limit_(limit) {
  ticker_.emplace(kBetweenLooksForEvents, [this] { runAll(); });
}

EventCommand::~EventCommand() {
  {
    const std::scoped_lock lock(mutex_);
    closedAt_ = Clock::now();
  }
  ticker_.reset();
  runAll();
  if (!calls_.empty())
    warn_(fmt::format("no time was left to run OnEvent for {} more events", calls_.size()));
}

void EventCommand::runFor(std::string name, std::string input) {
  const std::scoped_lock lock(mutex_);
  calls_.push_back({std::move(name), std::move(input)});
}

void EventCommand::runAll() {
  while (const std::optional<Call> call = next()) run(*call);
}

void EventCommand::run(const Call& call) try {
  const auto began = Clock::now();
  const std::optional<int> status = platform::runShellCommand(
      command_, call.input, [&] { return Clock::now() - began >= limit_ || isOutOfTime(); });
  if (!status) {
    warn_(fmt::format("OnEvent took too long over the event {}, and was ended", call.name));
  } else if (*status != 0) {
    warn_(fmt::format("OnEvent failed for the event {}, with status {}", call.name, *status));
  }
} catch (const std::system_error& error) {
  warn_(fmt::format("OnEvent was not run for the event {}: {}", call.name, error.what()));
}

std::optional<EventCommand::Call> EventCommand::next() {
  if (isOutOfTime()) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  if (calls_.empty()) return std::nullopt;
  Call call = std::move(calls_.front());
  calls_.pop_front();
  return call;
}

bool EventCommand::isOutOfTime() {
  const std::scoped_lock lock(mutex_);
  return closedAt_ && Clock::now() - *closedAt_ >= limit_;
}

}  // namespace culehmer
