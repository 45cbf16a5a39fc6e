// The one table of flags and keys, from which the two parsers and the help are made.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "app/options/settings.h"

namespace culehmer {

using Values = std::span<const std::string>;

// The commands on which a flag has an effect.
struct Scope {
  std::string_view words;                     // completes "it is only for ..."
  bool (*covers)(const Settings&) = nullptr;  // null for every command
};

// How a key's value is told from a comment after it.
enum class ValueForm : std::uint8_t { kWord, kPath, kRestOfLine, kForShell };

// It has a flag, a key of the settings file, or both. With neither it is a heading in the help.
struct Option {
  std::string_view flag;    // CUDALucas's have one dash, ours two
  std::string_view values;  // a word for each value: "[N]" may be left out, and a last "..." takes any more
  std::string_view key;
  std::string_view help;
  void (*apply)(Settings&, Values);  // null if it means nothing here; `help` then says why
  Scope scope{};
  ValueForm form = ValueForm::kWord;

  // Whether a word is the value that may be left out, and not the exponent or the work file.
  bool (*isOptionalValue)(const std::string& word) = nullptr;

  const Kind* kind = nullptr;  // that the flag asks for, in place of an `apply`
};

std::span<const Option> options();

std::string helpText(const Families& families);

}  // namespace culehmer
