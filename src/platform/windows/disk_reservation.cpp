#include "platform/disk_reservation.h"

#include <windows.h>

#include <algorithm>
#include <random>
#include <string>

namespace culehmer::platform {
namespace {

bool resize(HANDLE file, std::uint64_t bytes) {
  LARGE_INTEGER end;
  end.QuadPart = static_cast<LONGLONG>(bytes);
  return SetFilePointerEx(file, end, nullptr, FILE_BEGIN) != FALSE && SetEndOfFile(file) != FALSE;
}

}  // namespace

DiskReservation::DiskReservation(const std::filesystem::path& folder, std::uint64_t bytes) {
  const std::filesystem::path name = folder / ("culehmer-reserved-" + std::to_string(std::random_device()()));
  HANDLE handle = CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                              FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return;
  const std::shared_ptr<void> file(handle, CloseHandle);
  if (bytes == 0 || !resize(handle, bytes)) return;
  file_ = file;
  bytes_ = bytes;
}

void DiskReservation::shrinkBy(std::uint64_t bytes) {
  const std::uint64_t left = bytes_ - std::min(bytes, bytes_);
  if (file_ && resize(file_.get(), left)) bytes_ = left;
}

}  // namespace culehmer::platform
