#include "app/worker_context.h"

#include <fmt/format.h>

#include <utility>

namespace culehmer {

WorkerContext::WorkerContext(const Settings& settings, Console shared, const EngineChooser& chooser,
                             std::stop_token stop)
    : commonLabel(settings.label),
      console(std::move(shared)),
      screen(settings, console, std::move(stop)),
      engines(chooser.forAnotherThread([this](const std::string& line) { console.say(line); })) {}

std::deque<WorkerContext> makeContexts(std::size_t count, Settings settings, Console& console,
                                       const EngineChooser& chooser, const std::stop_token& stop) {
  if (count > 1 && std::exchange(settings.interactive, false))
    console.warn("keys are not taken with more than one worker");
  std::deque<WorkerContext> contexts;
  while (contexts.size() < count) {
    WorkerContext& context = contexts.emplace_back(settings, console, chooser, stop);
    context.ownLabel =
        fmt::format("{}{}worker {}", settings.label, settings.label.empty() ? "" : ", ", contexts.size());
  }
  return contexts;
}

}  // namespace culehmer
