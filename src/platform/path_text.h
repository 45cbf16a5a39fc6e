#pragma once

#include <filesystem>
#include <string_view>

namespace culehmer::platform {

// The path that a user's text names. Use it for all text from outside the program: path's own constructor
// garbles all but ASCII under MinGW.
std::filesystem::path pathFromText(std::string_view text);

}  // namespace culehmer::platform
