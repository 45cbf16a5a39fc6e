#include "platform/path_text.h"

#include <windows.h>

#include <string>

namespace culehmer::platform {

std::filesystem::path pathFromText(std::string_view text) {
  constexpr UINT kLatin1 = 1252;
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text.data(), size, wide.data(), size);
  if (length == 0) length = MultiByteToWideChar(kLatin1, 0, text.data(), size, wide.data(), size);
  return wide.substr(0, length);
}

}  // namespace culehmer::platform
