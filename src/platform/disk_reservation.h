// Room on a disk that no other program can take or count on. It is held by a file that goes with its last
// owner, or with the process, however that ends.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace culehmer::platform {

class DiskReservation {
 public:
  DiskReservation() = default;

  // It holds nothing where the file system refuses.
  DiskReservation(const std::filesystem::path& folder, std::uint64_t bytes);

  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  void shrinkBy(std::uint64_t bytes);

 private:
  std::shared_ptr<void> file_;
  std::uint64_t bytes_ = 0;
};

}  // namespace culehmer::platform
