#include "app/options/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>

#include "app/options/values.h"
#include "common/errors.h"
#include "common/text.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

int leastValues(const Option& option) {
  const auto isRequired = [](std::string_view word) {
    return !word.empty() && !word.starts_with('[') && word != "...";
  };
  return static_cast<int>(std::ranges::count_if(split(option.values, ' '), isRequired));
}

int mostValues(const Option& option) {
  if (option.values.ends_with("...")) return 1000;
  return option.values.empty() ? 0 : static_cast<int>(split(option.values, ' ').size());
}

// A negative number is a value, so that the complaint is about its range.
bool isFlag(std::string_view word) { return word.starts_with('-') && !isDigits(word.substr(1, 1)); }

bool takes(const Option& option, int valuesSoFar, const std::string& word) {
  if (isFlag(word) || valuesSoFar == mostValues(option)) return false;
  return valuesSoFar < leastValues(option) || option.isOptionalValue == nullptr ||
         option.isOptionalValue(word);
}

// CLI11 would read -polite as -p -o -l..., so every flag is given to it with two dashes.
std::string twoDashName(const Option& option) {
  return (option.flag.starts_with("--") ? "" : "-") + std::string(option.flag);
}

const Option& optionNamed(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Option& option : options()) {
    if (option.flag == name) return option;
    if (!option.flag.empty()) names.push_back(option.flag);
  }
  const std::string_view nearest = nearestName(name, names);
  throw InputError(fmt::format("there is no flag {}; {}-h lists them all", inQuotes(name),
                               nearest.empty() ? "" : fmt::format("the nearest is {}, and ", nearest)));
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
    const Option& option = optionNamed(std::string_view(*word).substr(0, equals));
    words.push_back(twoDashName(option));
    int values = 0;
    if (equals != std::string::npos) {
      if (option.values.empty()) throw InputError(fmt::format("{} takes no value", option.flag));
      words.push_back(word->substr(equals + 1));
      ++values;
    }
    for (++word; word != arguments.end() && takes(option, values, *word); ++values) words.push_back(*word++);
    if (values < leastValues(option)) {
      throw InputError(fmt::format("{0} lacks a value: write {0} {1}", option.flag, option.values));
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
  for (const Option& option : options()) {
    if (option.flag.empty()) continue;
    const auto record = [this, &option](CLI::results_t values) {
      // CLI11 stands an empty string in for a value that was left out.
      if (leastValues(option) == 0) std::erase(values, "");
      given_.push_back({&option, std::move(values)});
      return true;
    };
    parser.add_option(twoDashName(option), record)
        ->expected(leastValues(option), mostValues(option))
        ->trigger_on_parse();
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
  for (const auto& [option, values] : given_) {
    if (option->kind != nullptr) settings.kind = option->kind;
    try {
      if (option->apply != nullptr) option->apply(settings, values);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", option->flag, error.what()));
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

void CommandLine::explainWhatIsIdle(const Settings& settings, const Warn& warn) const {
  for (const Option& option : options()) {
    const auto times = std::ranges::count(given_, &option, &Given::option);
    if (times == 0) continue;
    if (option.apply == nullptr && option.kind == nullptr) {
      warn(fmt::format("{} {}", option.flag, option.help));
    } else if (option.scope.covers != nullptr && !option.scope.covers(settings)) {
      warn(fmt::format("{} has no effect here: it is only for {}", option.flag, option.scope.words));
    } else if (times > 1 && !option.values.empty() && !option.values.ends_with("...")) {
      warn(fmt::format("{} is given more than once, and only the last counts", option.flag));
    }
  }
  if (has("-d") && has("--devices")) warn("of -d and --devices, only the later counts");
  const bool isOnCpu =
      settings.engine.isForCpu() && settings.command != Command::kMemoryTest && !settings.showInfo;
  for (const std::string_view flag : {"-f", "-d"}) {
    if (isOnCpu && has(flag))
      warn(fmt::format("{} has no effect here: the gmp engine runs on the CPU", flag));
  }
  const bool takesWord =
      settings.command == Command::kWork || settings.command == Command::kTrial || settings.looksAtFolder();
  for (const std::string& word : otherWords_) {
    if (!takesWord) warn(inQuotes(word) + " has no effect here: this command takes no exponent or work file");
  }
}

bool CommandLine::has(std::string_view flag) const {
  return std::ranges::any_of(given_, [&](const Given& given) { return given.option->flag == flag; });
}

}  // namespace culehmer
