#include "cufftbench/choice/engine_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/errors.h"
#include "common/text.h"

namespace culehmer {

std::string EngineChoice::name() const { return fmt::format("{} {}", family->name(), lengthName(length)); }

std::string lengthName(std::uint64_t length) {
  return length % kK == 0 ? fmt::format("{}K", length / kK) : fmt::format("{}", length);
}

std::string namesOf(const Families& families, std::string_view between) {
  std::string names;
  for (const EngineFamily* family : families)
    names.append(names.empty() ? "" : between).append(family->name());
  return names;
}

Families withVariants(Families families) {
  std::erase_if(families, [](const EngineFamily* family) { return !family->traits().hasVariants; });
  return families;
}

Families installedOf(Families families, gpu::Device& device) {
  std::erase_if(families, [&](const EngineFamily* family) { return !family->isInstalled(device); });
  return families;
}

std::vector<std::uint64_t> lengthsOf(const Families& families) {
  std::set<std::uint64_t> lengths;
  for (const EngineFamily* family : families) {
    for (const std::uint64_t length : family->lengths()) lengths.insert(length);
  }
  return {lengths.begin(), lengths.end()};
}

EngineChoice choiceNamed(const Families& families, std::string_view engine, std::uint64_t length,
                         std::string_view variant) {
  const EngineFamily* const family = familyNamed(families, lowerCase(engine));
  if (family == nullptr) throw InputError(fmt::format("{} is not a GPU engine", inQuotes(engine)));
  if (!family->isVariant(lowerCase(variant)))
    throw InputError(fmt::format("{} is not a variant of {}", inQuotes(variant), family->name()));
  return {family, length, lowerCase(variant)};
}

}  // namespace culehmer
