#pragma once

#include <functional>
#include <string>

namespace culehmer {

// Takes one line for the user about trouble that the program works around.
using Warn = std::function<void(const std::string&)>;

}  // namespace culehmer
