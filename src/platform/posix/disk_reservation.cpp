#include "platform/disk_reservation.h"

#include <algorithm>

#include "platform/posix/descriptor.h"

namespace culehmer::platform {

// Not posix_fallocate, which would write every block where the file system has no quicker way.
DiskReservation::DiskReservation(const std::filesystem::path& folder, std::uint64_t bytes) {
  const auto file = std::make_shared<Descriptor>(folder, O_TMPFILE | O_WRONLY);
  if (!file->isOpen() || fallocate(file->number(), 0, 0, static_cast<off_t>(bytes)) != 0) return;
  file_ = file;
  bytes_ = bytes;
}

void DiskReservation::shrinkBy(std::uint64_t bytes) {
  const std::uint64_t left = bytes_ - std::min(bytes, bytes_);
  if (file_ && ftruncate(static_cast<Descriptor*>(file_.get())->number(), static_cast<off_t>(left)) == 0)
    bytes_ = left;
}

}  // namespace culehmer::platform
