#include "app/options/ini_file.h"

#include <fmt/format.h>

#include <map>
#include <vector>

#include "app/options/ini_keys.h"
#include "common/errors.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "common/words.h"

namespace culehmer {
namespace {

// More than this, and the file is something else.
constexpr int kMostStrangeLines = 100;

const IniKey* keyNamed(std::string_view name) {
  const std::string lower = lowerCase(name);
  for (const IniKey& key : iniKeys()) {
    if (lowerCase(key.name) == lower) return &key;
  }
  return nullptr;
}

std::string whatIsStrange(std::string_view name, bool hasValue) {
  if (!hasValue) return inQuotes(name) + " is passed over, as it is not Key=value";
  std::vector<std::string_view> names;
  for (const IniKey& key : iniKeys()) names.push_back(key.name);
  return fmt::format("there is no setting {}; the nearest is {}", inQuotes(name), nearestName(name, names));
}

bool saysNothing(std::string_view line) {
  const std::string_view text = withoutComment(line);
  return text.empty() || text.starts_with(';') || text.starts_with('[');
}

// Blanks after "Key=" are part of an output format; after "Key =" they are only layout.
std::string_view valueIn(std::string_view line, std::size_t equals) {
  const bool spacedOut = trimmed(line.substr(equals - 1, 1)).empty();
  return spacedOut ? trimmed(line.substr(equals + 1)) : line.substr(equals + 1);
}

void applyKey(const IniKey& key, std::string_view value, const std::string& place, Settings& settings) {
  try {
    key.apply(settings, value);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}: {}", place, key.name, error.what()));
  }
}

}  // namespace

void applyIniText(std::string_view bytes, const std::string& name, Settings& settings, const Warn& warn) {
  std::map<const IniKey*, std::size_t> timesSeen;
  int strangeLines = 0;
  LineReader reader(bytes, name, kAnyLineLength);
  while (const auto line = reader.next()) {
    const std::string plain = withPlainBlanks(line->text);
    if (saysNothing(plain)) continue;
    const std::string place = fmt::format("{} line {}", name, line->number);
    const std::size_t equals = plain.find('=');
    const std::string_view keyName = trimmed(std::string_view(plain).substr(0, equals));
    const IniKey* const key = equals == std::string::npos ? nullptr : keyNamed(keyName);
    if (key == nullptr) {
      if (++strangeLines > kMostStrangeLines) throw InputError(name + " does not look like a settings file");
      warn(fmt::format("{}: {}{}", place, whatIsStrange(keyName, equals != std::string::npos),
                       encodingAdvice(*line)));
    } else if (const std::size_t times = ++timesSeen[key]; times > 1) {
      if (times == 2)
        warn(fmt::format("{}: {} is passed over, as an earlier line sets it", place, key->name));
    } else if (key->apply == nullptr) {
      warn(fmt::format("{}: {} has no effect: {}", place, key->name, key->whyIdle));
    } else {
      applyKey(*key, valueIn(plain, equals), place, settings);
    }
  }
}

void readIniFile(const std::filesystem::path& file, Settings& settings, const Warn& warn) {
  constexpr std::uint64_t kLargestIniFile = 1 << 20;
  const std::optional<std::string> bytes = readFile(file, kLargestIniFile);
  if (!bytes) throw InputError("there is no settings file " + inQuotes(file.string()));
  applyIniText(*bytes, file.string(), settings, warn);
}

}  // namespace culehmer
