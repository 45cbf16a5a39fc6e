// The holder is whoever has the file open, sharing it with no one. Windows deletes it when the holder dies,
// so only a power cut leaves one behind.
#include "platform/held_file.h"

#include <windows.h>

#include <system_error>

namespace culehmer::platform {
namespace {

// Marks a file as ours in the very call that makes it.
constexpr DWORD kOurMark = FILE_ATTRIBUTE_TEMPORARY;

bool isMarked(const std::filesystem::path& file) {
  const DWORD attributes = GetFileAttributesW(file.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & kOurMark) != 0;
}

}  // namespace

HoldAttempt tryToHold(const std::filesystem::path& file, Makers makers) {
  // A file that is on its way out denies access for a moment, as does a folder that is not ours for good.
  constexpr int kMostAttempts = 20;
  constexpr DWORD kPauseMilliseconds = 10;
  for (int attempt = 1;; ++attempt) {
    const bool mayTakeOver = makers == Makers::kOnlyThisProgram || isMarked(file);
    HANDLE handle =
        CreateFileW(file.c_str(), GENERIC_WRITE | DELETE, 0, nullptr, mayTakeOver ? OPEN_ALWAYS : CREATE_NEW,
                    kOurMark | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (handle != INVALID_HANDLE_VALUE) return {.hold = Hold(handle, CloseHandle)};
    const DWORD cause = GetLastError();
    if (cause == ERROR_SHARING_VIOLATION) return {};
    if (cause == ERROR_FILE_EXISTS) return {.isInDoubt = true};
    if (cause != ERROR_ACCESS_DENIED || attempt == kMostAttempts) {
      throw std::system_error(static_cast<int>(cause), std::system_category(),
                              "cannot make " + file.string());
    }
    Sleep(kPauseMilliseconds);
  }
}

bool isHeld(const std::filesystem::path& file) {
  HANDLE handle =
      CreateFileW(file.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(handle);
  return false;
}

}  // namespace culehmer::platform
