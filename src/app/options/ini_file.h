// culehmer.ini, or CUDALucas.ini: lines of Key=value.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "app/options/settings.h"
#include "common/warn.h"

namespace culehmer {

// The first of two lines with one key wins. An unknown key is a warning; a bad value throws InputError.
// `name` is for messages.
void applyIniText(std::string_view bytes, const std::string& name, Settings& settings, const Warn& warn);

void readIniFile(const std::filesystem::path& file, Settings& settings, const Warn& warn);

}  // namespace culehmer
