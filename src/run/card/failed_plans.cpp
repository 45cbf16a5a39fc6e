#include "run/card/failed_plans.h"

#include <fmt/format.h>

#include <system_error>

#include "common/identity.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "cufftbench/choice/tuning_file.h"
#include "platform/durable_file.h"

namespace culehmer {

FailedPlans::FailedPlans(const std::filesystem::path& folder, const gpu::DeviceInfo& card, const Warn& notify)
    : file_(folder / cardFileName(card.name, "failed.txt")),
      ending_(fmt::format(" failed on {} with {} (driver {}, NVRTC {})", card.identity.uuid, kNameAndVersion,
                          card.driverVersion, card.compilerVersion)) {
  try {
    const std::string bytes = readFile(file_, kLargestTextFile).value_or("");
    for (LineReader reader(bytes, file_.string()); const auto line = reader.next();) {
      if (const std::string_view text = trimmed(line->text); text.ends_with(ending_)) lines_.emplace(text);
    }
  } catch (const InputError& error) {
    notify(fmt::format("{}; the plans in it are tried again.", error.what()));
  }
  if (!lines_.empty())
    notify(fmt::format("The plans in \"{}\" are passed over. Delete it to have them tried again.",
                       file_.string()));
}

void FailedPlans::add(const EngineChoice& choice) {
  const std::scoped_lock lock(mutex_);
  lines_.insert(lineFor(choice));
}

void FailedPlans::keep(std::span<const EngineChoice> choices, const Warn& notify) const try {
  for (const EngineChoice& choice : choices) platform::appendDurably(file_, lineFor(choice) + '\n');
} catch (const std::system_error& error) {
  notify(fmt::format("{}; the next start will try the failed plans again.", error.what()));
}

std::optional<EngineChoice> FailedPlans::soundFormOf(const EngineChoice& choice) const {
  const std::scoped_lock lock(mutex_);
  for (const EngineChoice& form : {choice, EngineChoice{choice.family, choice.length}}) {
    if (!lines_.contains(lineFor(form))) return form;
  }
  return std::nullopt;
}

// After two lengths of one engine, the fault is taken to be the engine's. It may have dozens more.
std::optional<EngineChoice> FailedPlans::firstSound(const Best& best, LengthFloor floor) const {
  std::set<const EngineFamily*> haveFailedOnce;
  while (const std::optional<EngineChoice> choice = best(floor)) {
    if (std::optional<EngineChoice> sound = soundFormOf(*choice)) return sound;
    floor.raise(choice->family->name(),
                haveFailedOnce.insert(choice->family).second ? choice->length : UINT64_MAX);
  }
  return std::nullopt;
}

std::string FailedPlans::lineFor(const EngineChoice& choice) const {
  return fmt::format("{} {}{}", choice.name(), choice.variant, ending_);
}

}  // namespace culehmer
