#include "app/options/ini_file.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <vector>

#include "app/options/options.h"
#include "common/errors.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "common/text.h"

namespace culehmer {
namespace {

// More than this, and the file is something else.
constexpr int kMostStrangeLines = 100;

using Text = std::string_view;

Text beforeComment(Text value) { return withoutComment(value.substr(0, value.find(';'))); }

// What lies between the quotation marks, if the value starts with one.
std::optional<Text> quotedPart(Text value) {
  value = trimmed(value);
  if (!value.starts_with('"') && !value.starts_with('\'')) return std::nullopt;
  const std::size_t end = value.find(value.front(), 1);
  if (end == Text::npos || !beforeComment(value.substr(end + 1)).empty()) return std::nullopt;
  return value.substr(1, end - 1);
}

bool endsInExtension(Text name) {
  const std::size_t mark = name.find_last_of(". \t/\\");
  return mark != Text::npos && mark != 0 && name[mark] == '.' && mark + 1 != name.size();
}

// Whether the #, ; or // that starts `rest` is the start of a comment, and not a part of a file's name.
bool startsComment(Text name, Text rest) {
  const bool followsBlank = name.ends_with(' ') || name.ends_with('\t');
  if (!followsBlank) return endsInExtension(name) && rest.find_first_of("./\\") == Text::npos;
  const Text next = rest.substr(rest.starts_with("//") ? 2 : 1, 1);
  if (trimmed(next).empty() || endsInExtension(trimmed(name))) return true;
  if (isDigits(next)) return false;  // as in "card #2"
  if (!endsInExtension(trimmed(rest))) return true;
  throw InputError(inQuotes(rest) + " may be a comment or a part of the name: put the name in quotes");
}

Text withoutQuotesOrComment(Text value, ValueForm form) {
  if (form == ValueForm::kForShell) return trimmed(value);  // which has its own quotes and comments
  if (const auto quoted = quotedPart(value)) return *quoted;
  if (form != ValueForm::kPath) return form == ValueForm::kWord ? beforeComment(value) : value;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const Text rest = value.substr(i);
    const bool isMark = rest.starts_with('#') || rest.starts_with(';') || rest.starts_with("//");
    if (isMark && startsComment(value.substr(0, i), rest)) return trimmed(value.substr(0, i));
  }
  return trimmed(value);
}

const Option* keyNamed(std::string_view name) {
  const std::string lower = lowerCase(name);
  for (const Option& option : options()) {
    if (!lower.empty() && lowerCase(option.key) == lower) return &option;
  }
  return nullptr;
}

std::string whatIsStrange(std::string_view name, bool hasValue) {
  if (!hasValue) return inQuotes(name) + " is passed over, as it is not Key=value";
  std::vector<std::string_view> names;
  for (const Option& option : options()) {
    if (!option.key.empty()) names.push_back(option.key);
  }
  const std::string_view nearest = nearestName(name, names);
  return fmt::format("there is no setting {}{}{}", inQuotes(name), nearest.empty() ? "" : "; the nearest is ",
                     nearest);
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

void applyKey(const Option& option, std::string_view value, const std::string& place, Settings& settings) {
  try {
    option.apply(settings, std::array{std::string(withoutQuotesOrComment(value, option.form))});
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}: {}", place, option.key, error.what()));
  }
}

}  // namespace

void applyIniText(std::string_view bytes, const std::string& name, Settings& settings, const Warn& warn) {
  std::map<const Option*, std::size_t> timesSeen;
  int strangeLines = 0;
  LineReader reader(bytes, name);
  while (const auto line = reader.next()) {
    const std::string plain = withPlainBlanks(line->text);
    if (saysNothing(plain)) continue;
    const std::string place = fmt::format("{} line {}", name, line->number);
    const std::size_t equals = plain.find('=');
    const std::string_view keyName = trimmed(std::string_view(plain).substr(0, equals));
    const Option* const option = equals == std::string::npos ? nullptr : keyNamed(keyName);
    if (option == nullptr) {
      if (++strangeLines > kMostStrangeLines) throw InputError(name + " does not look like a settings file");
      warn(fmt::format("{}: {}{}", place, whatIsStrange(keyName, equals != std::string::npos),
                       encodingAdvice(*line)));
    } else if (const std::size_t times = ++timesSeen[option]; times > 1) {
      if (times == 2)
        warn(fmt::format("{}: {} is passed over, as an earlier line sets it", place, option->key));
    } else if (option->apply == nullptr) {
      warn(fmt::format("{}: {} {}", place, option->key, option->help));
    } else {
      applyKey(*option, valueIn(plain, equals), place, settings);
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
