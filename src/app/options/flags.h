// The table of flags, from which both the parser and the help are made.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/options/settings.h"

namespace culehmer {

using FlagValues = std::span<const std::string>;

struct Flag {
  std::string_view name;    // CUDALucas's have one dash, ours two
  std::string_view values;  // a word for each value: "[N]" may be left out, and a last "..." takes any more
  std::string_view help;
  void (*apply)(Settings&, FlagValues);  // null if the flag means nothing here; `help` then says why

  // Whether a word is the value that may be left out, and not the exponent or the work file.
  bool (*isOptionalValue)(const std::string& word) = nullptr;
};

std::span<const Flag> flags();

std::string helpText(const Families& families);

}  // namespace culehmer
