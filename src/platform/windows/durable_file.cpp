#include "platform/durable_file.h"

#include <windows.h>

#include <algorithm>
#include <memory>
#include <string>
#include <system_error>

namespace culehmer::platform {
namespace {

[[noreturn]] void fail(const char* deed, const std::filesystem::path& file) {
  const auto cause = static_cast<int>(GetLastError());
  throw std::system_error(cause, std::system_category(), std::string("cannot ") + deed + " " + file.string());
}

bool writeAll(HANDLE handle, std::string_view bytes) {
  constexpr std::size_t kLargestWrite = 1 << 24;
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), kLargestWrite));
    if (WriteFile(handle, bytes.data(), size, &written, nullptr) == FALSE) return false;
  }
  return true;
}

bool flush(HANDLE handle) {
  return GetFileType(handle) != FILE_TYPE_DISK || FlushFileBuffers(handle) != FALSE;
}

void put(const std::filesystem::path& file, std::string_view bytes, DWORD access, DWORD creation) {
  HANDLE handle = INVALID_HANDLE_VALUE;
  const bool opened = patiently([&] {
    handle = CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                         nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    return handle != INVALID_HANDLE_VALUE;
  });
  if (!opened) fail("write", file);
  const std::unique_ptr<void, decltype(&CloseHandle)> owner(handle, CloseHandle);
  if (!writeAll(handle, bytes) || !flush(handle)) fail("write", file);
}

}  // namespace

bool patiently(const std::function<bool()>& attempt) {
  constexpr int kRetries = 60;
  constexpr DWORD kPauseMilliseconds = 50;
  for (int retry = 0; !attempt(); ++retry) {
    const bool inUse = GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
    if (!inUse || retry == kRetries) return false;
    Sleep(kPauseMilliseconds);
  }
  return true;
}

void writeDurably(const std::filesystem::path& file, std::string_view bytes) {
  put(file, bytes, GENERIC_WRITE, CREATE_ALWAYS);
}

void appendDurably(const std::filesystem::path& file, std::string_view bytes) {
  // With the right to append and no right to overwrite, each write goes to the end.
  put(file, bytes, FILE_GENERIC_WRITE & ~FILE_WRITE_DATA, OPEN_ALWAYS);
}

void renameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
  const bool renamed = patiently([&] {
    return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != FALSE;
  });
  if (!renamed) fail("replace", to);
}

// Windows has no such call; renameOver asks for its own flush.
void flushFolderOf(const std::filesystem::path& /*file*/) {}

}  // namespace culehmer::platform
