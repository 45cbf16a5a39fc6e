#include "app/seat.h"

#include <fmt/format.h>

#include <utility>

namespace culehmer {

Seat::Seat(const Settings& settings, Console shared, const EngineChooser& chooser, std::stop_token stop)
    : commonLabel(settings.label),
      console(std::move(shared)),
      screen(settings, console, std::move(stop)),
      engines(chooser.forAnotherThread([this](const std::string& line) { console.say(line); })) {}

std::deque<Seat> makeSeats(std::size_t count, Settings settings, Console& console,
                           const EngineChooser& chooser, const std::stop_token& stop) {
  if (count > 1 && std::exchange(settings.interactive, false))
    console.warn("keys are not taken with more than one worker");
  std::deque<Seat> seats;
  while (seats.size() < count) {
    Seat& seat = seats.emplace_back(settings, console, chooser, stop);
    seat.ownLabel =
        fmt::format("{}{}worker {}", settings.label, settings.label.empty() ? "" : ", ", seats.size());
  }
  return seats;
}

}  // namespace culehmer
