// The table of the ini file's keys.
#pragma once

#include <span>
#include <string_view>

#include "app/options/settings.h"

namespace culehmer {

struct IniKey {
  std::string_view name;
  void (*apply)(Settings&, std::string_view value);  // null if the key means nothing here
  std::string_view whyIdle{};
};

std::span<const IniKey> iniKeys();

}  // namespace culehmer
