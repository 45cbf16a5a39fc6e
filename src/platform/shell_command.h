// A command line that the user wrote, run by the system's shell.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace culehmer::platform {

// Gives it `input` to read, drops its standard output, and waits for its exit status. It asks `givesUp` many
// times a second, and then ends the command with all that it has started, and returns nothing. Throws
// std::system_error if it cannot be started.
std::optional<int> runShellCommand(const std::string& command, std::string_view input,
                                   const std::function<bool()>& givesUp);

}  // namespace culehmer::platform
