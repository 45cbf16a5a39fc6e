#include "platform/terminal.h"

#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>

#include "platform/environment.h"

namespace culehmer::platform {
namespace {

bool isLocaleUtf8() {
  locale_t locale = newlocale(LC_CTYPE_MASK, "", nullptr);
  if (locale == nullptr) return false;
  const bool isUtf8 = std::string_view(nl_langinfo_l(CODESET, locale)) == "UTF-8";
  freelocale(locale);
  return isUtf8;
}

}  // namespace

std::shared_ptr<void> allowEscapeSequences() { return nullptr; }

std::optional<TerminalView> terminalView() {
  const std::string_view type = environmentVariable("TERM");
  winsize size = {};
  if (type.empty() || type == "dumb" || tcgetpgrp(STDOUT_FILENO) != getpgrp() ||
      ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
    return std::nullopt;
  static const bool kHasUnicode = isLocaleUtf8();
  if (size.ws_col == 0 || size.ws_row == 0) return TerminalView{.hasUnicode = kHasUnicode};  // a serial line
  return TerminalView{.columns = size.ws_col, .rows = size.ws_row, .hasUnicode = kHasUnicode};
}

}  // namespace culehmer::platform
