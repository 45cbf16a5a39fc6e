// An open file, which no child process inherits.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>

namespace culehmer::platform {

class Descriptor {
 public:
  // If that fails, errno says why.
  Descriptor(const std::filesystem::path& file, int flags, mode_t mode = 0666)
      : number_(open(file.c_str(), flags | O_CLOEXEC, mode)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (isOpen()) close(number_);
  }

  static Descriptor folderOf(const std::filesystem::path& file) {
    return {file.has_parent_path() ? file.parent_path() : ".", O_RDONLY | O_DIRECTORY};
  }

  // An empty file with no name.
  static Descriptor inMemory() { return Descriptor(memfd_create("culehmer", MFD_CLOEXEC)); }

  [[nodiscard]] bool isOpen() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  explicit Descriptor(int number) : number_(number) {}

  int number_;
};

}  // namespace culehmer::platform
