#include "app/events/events.h"

#include <fmt/chrono.h>

#include <array>

#include "common/io/sealed_record.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "platform/local_time.h"
#include "platform/locations.h"

namespace culehmer {
namespace {

using enum Event::Type;

std::string nameOfEvent(const Event& event) {
  constexpr auto kNames =
      std::to_array<const char*>({"result", "prime", "factor", "fault", "card-lost", "queue-empty"});
  return kNames.at(static_cast<std::size_t>(event.type));
}

// One line, in plain ASCII.
std::string eventInJson(const Event& event, const std::string& label) {
  std::error_code gone;
  Json json = {{"event", nameOfEvent(event)},
               {"message", inUtf8(event.message)},
               {"timestamp", fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(std::time(nullptr)))},
               {"host", inUtf8(platform::hostName())},
               {"folder", inUtf8(std::filesystem::current_path(gone).string())}};
  if (!label.empty()) json["label"] = inUtf8(label);
  if (event.exponent != 0) json["exponent"] = event.exponent;
  if (!event.resultLine.empty()) json["result"] = inUtf8(event.resultLine);
  if (!event.factors.empty()) json["factors"] = event.factors;
  if (event.type == kFault || event.type == kCardLost) json["given-up"] = event.hasGivenUp;
  return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace

Events::Events(const Settings& settings, Console& console)
    : console_(console), label_(settings.label), hasQueue_(!settings.exponent) {
  if (!settings.onEvent.empty()) command_.emplace(settings.onEvent, console.warner());
}

Events::~Events() { summarize(); }

void Events::take(const Event& event) {
  if (command_) command_->runFor(nameOfEvent(event), eventInJson(event, label_));
  if (event.type == kQueueEmpty) summarize();
  const std::scoped_lock lock(mutex_);
  if (event.type == kResult) ++results_;
  if (event.type == kFault) ++faults_;
  if (event.type == kPrime || event.type == kFactor) finds_.push_back(event.message);
}

void Events::summarize() {
  const std::scoped_lock lock(mutex_);
  if (!hasQueue_ || results_ == 0) return;
  console_.say(fmt::format("Summary: {} and {} since {:%Y-%m-%d %H:%M}.", counted(results_, "result"),
                           counted(faults_, "fault"), platform::localTime(since_)));
  for (const std::string& find : finds_) console_.say(fmt::format("*** {} ***", find));
  since_ = std::time(nullptr);
  results_ = faults_ = 0;
  finds_.clear();
}

}  // namespace culehmer
