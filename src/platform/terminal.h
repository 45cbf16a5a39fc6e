// Standard output, where it is a terminal that this program may draw on.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

namespace culehmer::platform {

struct TerminalView {
  std::size_t columns = 80;
  std::size_t rows = 24;
  bool hasUnicode = false;
};

// Until the result goes, a console that has a setting for it acts on escape sequences.
[[nodiscard]] std::shared_ptr<void> allowEscapeSequences();

// As it is now. Nothing for a file or a pipe, for a terminal that cannot move its cursor, and for a job in
// the background.
std::optional<TerminalView> terminalView();

}  // namespace culehmer::platform
