#include "app/options/values.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/options/settings.h"
#include "common/errors.h"
#include "common/text.h"
#include "gpu/card_name.h"
#include "math/numbers.h"
#include "math/proof_layout.h"
#include "platform/path_text.h"

namespace culehmer {

std::uint64_t parseInterval(std::string_view text) { return parseNumber(text, 1, kLongestInterval); }

std::string parseDevice(std::string_view text) {
  if (text.find_first_not_of("-0123456789") == std::string_view::npos)
    return std::to_string(parseNumber(text, 0, 9999));
  if (gpu::isCardName(text)) return std::string(text);
  throw InputError("expected a card's number, its PCI address (65:00.0) or its UUID (GPU-...), not " +
                   inQuotes(text));
}

std::vector<std::string> parseDevices(std::string_view text) {
  constexpr std::size_t kMostWorkers = 256;
  if (lowerCase(text) == kAllDevices) return {std::string(kAllDevices)};
  std::vector<std::string> devices;
  for (const std::string_view name : split(text, ',')) devices.push_back(parseDevice(name));
  if (devices.size() > kMostWorkers) throw InputError(fmt::format("name at most {} cards", kMostWorkers));
  return devices;
}

std::optional<unsigned> parseWorkers(std::string_view text) {
  constexpr unsigned kMostOnOneCard = 16;
  if (lowerCase(text) == "auto") return std::nullopt;
  return static_cast<unsigned>(parseNumber(text, 1, kMostOnOneCard));
}

std::string parseLabel(std::string_view text) {
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; })) {
    throw InputError("expected plain text on one line, not " + inQuotes(text));
  }
  return std::string(text);
}

std::string parseEngine(std::string_view text, const Families& families) {
  std::string name = lowerCase(text);
  if (name == kAutoEngine || name == kCpuEngine || familyNamed(families, name) != nullptr) return name;
  throw InputError(fmt::format("expected {}, {} or {}, not {}", kAutoEngine, namesOf(families), kCpuEngine,
                               inQuotes(text)));
}

double parseErrorLimit(std::string_view text) { return static_cast<double>(parseNumber(text, 1, 47)) / 100; }

std::optional<unsigned> parseProofPower(std::string_view text) {
  if (lowerCase(text) == "auto") return std::nullopt;
  return static_cast<unsigned>(parseNumber(text, 0, kHighestProofPower));
}

std::optional<std::uint64_t> parseMemory(std::string_view text) {
  constexpr double kMebibyte = 1 << 20;
  constexpr double kMostMebibytes = 1e9;
  const std::string size = lowerCase(text);
  if (size == "auto") return std::nullopt;
  const std::size_t end = std::min(size.find_first_of("gm"), size.size());
  const std::string unit = size.substr(end);
  const double mebibytes =
      realNumber(trimmed(size.substr(0, end))).value_or(0) * (unit.starts_with('g') ? 1024 : 1);
  const bool hasUnit =
      unit.size() == 1 || (!unit.empty() && (unit.substr(1) == "b" || unit.substr(1) == "ib"));
  if (!hasUnit || mebibytes < 1 || mebibytes > kMostMebibytes)
    throw InputError("expected auto, or a size from 1M up, such as 7G or 1500M, not " + inQuotes(text));
  return static_cast<std::uint64_t>(mebibytes * kMebibyte);
}

std::filesystem::path parsePath(std::string_view text) {
  if (text.empty() || text.find('\0') != std::string_view::npos) {
    throw InputError("expected the name of a file or folder, not " + inQuotes(text));
  }
  return platform::pathFromText(text);
}

bool parseSwitch(std::string_view text) {
  const std::string word = lowerCase(text);
  if (word == "1" || word == "true" || word == "yes" || word == "on") return true;
  if (word == "0" || word == "false" || word == "no" || word == "off") return false;
  throw InputError("expected 0 or 1, or off or on, not " + inQuotes(text));
}

}  // namespace culehmer
