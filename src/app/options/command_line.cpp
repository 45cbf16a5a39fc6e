#include "app/options/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>

#include "app/options/values.h"
#include "common/errors.h"
#include "common/words.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

int leastValues(const Flag& flag) {
  const auto isRequired = [](std::string_view word) {
    return !word.empty() && !word.starts_with('[') && word != "...";
  };
  return static_cast<int>(std::ranges::count_if(split(flag.values, ' '), isRequired));
}

int mostValues(const Flag& flag) {
  if (flag.values.ends_with("...")) return 1000;
  return flag.values.empty() ? 0 : static_cast<int>(split(flag.values, ' ').size());
}

// A negative number is a value, so that the complaint is about its range.
bool isFlag(std::string_view word) { return word.starts_with('-') && !isDigits(word.substr(1, 1)); }

bool takes(const Flag& flag, int valuesSoFar, const std::string& word) {
  if (isFlag(word) || valuesSoFar == mostValues(flag)) return false;
  return valuesSoFar < leastValues(flag) || flag.isOptionalValue == nullptr || flag.isOptionalValue(word);
}

// CLI11 would read -polite as -p -o -l..., so every flag is given to it with two dashes.
std::string twoDashName(const Flag& flag) {
  return (flag.name.starts_with("--") ? "" : "-") + std::string(flag.name);
}

const Flag& flagNamed(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Flag& flag : flags()) {
    if (flag.name == name) return flag;
    names.push_back(flag.name);
  }
  throw InputError(fmt::format("there is no flag {}; the nearest is {}, and -h lists them all",
                               inQuotes(name), nearestName(name, names)));
}

// The words as CLI11 wants them: renamed, with "--flag=value" taken apart, and the last first. A word that no
// flag takes goes before them all, where none can swallow it.
std::vector<std::string> wordsForParser(std::span<const std::string> arguments) {
  std::vector<std::string> words;
  for (auto word = arguments.begin(); word != arguments.end();) {
    if (!isFlag(*word)) {
      words.insert(words.begin(), *word++);
      continue;
    }
    const std::size_t equals = word->find('=');
    const Flag& flag = flagNamed(std::string_view(*word).substr(0, equals));
    words.push_back(twoDashName(flag));
    int values = 0;
    if (equals != std::string::npos) {
      if (flag.values.empty()) throw InputError(fmt::format("{} takes no value", flag.name));
      words.push_back(word->substr(equals + 1));
      ++values;
    }
    for (++word; word != arguments.end() && takes(flag, values, *word); ++values) words.push_back(*word++);
    if (values < leastValues(flag)) {
      throw InputError(fmt::format("{0} lacks a value: write {0} {1}", flag.name, flag.values));
    }
  }
  std::ranges::reverse(words);
  return words;
}

// 2024.txt is a file, but 86243x, 1e6 and M86243 are attempts at an exponent unless there is such a file.
bool isExponent(const std::string& word) {
  if (isDigits(word)) return true;
  std::error_code ignored;
  const bool numberLike = word.find_first_not_of("0123456789.,+-^_eEkKmMx ") == std::string::npos &&
                          word.find_first_of("0123456789") != std::string::npos;
  return numberLike && !std::filesystem::exists(word, ignored);
}

}  // namespace

CommandLine::CommandLine(std::span<const std::string> arguments) {
  CLI::App parser;
  parser.set_help_flag();
  parser.add_option("words", otherWords_);
  for (const Flag& flag : flags()) {
    const auto record = [this, &flag](CLI::results_t values) {
      // CLI11 stands an empty string in for a value that was left out.
      if (leastValues(flag) == 0) std::erase(values, "");
      given_.push_back({&flag, std::move(values)});
      return true;
    };
    CLI::Option* const option = parser.add_option(twoDashName(flag), record);
    option->expected(leastValues(flag), mostValues(flag))->trigger_on_parse();
  }
  try {
    parser.parse(wordsForParser(arguments));
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  if (otherWords_.size() > 1) {
    throw InputError(fmt::format("give one exponent or one work file, not both {} and {}",
                                 inQuotes(otherWords_[1]), inQuotes(otherWords_[0])));
  }
}

void CommandLine::applyTo(Settings& settings) const {
  for (const auto& [flag, values] : given_) {
    try {
      if (flag->apply != nullptr) flag->apply(settings, values);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", flag->name, error.what()));
    }
  }
  for (const std::string& word : otherWords_) {
    if (isExponent(word)) {
      settings.exponent = parseExponent(word);
    } else {
      settings.workFile = parsePath(word);
    }
  }
}

void CommandLine::explainIdleFlags(const Warn& warn) const {
  for (const Flag& flag : flags()) {
    if (flag.apply == nullptr && std::ranges::count(given_, &flag, &Given::flag) != 0) {
      warn(fmt::format("{} {}", flag.name, flag.help));
    }
  }
}

}  // namespace culehmer
