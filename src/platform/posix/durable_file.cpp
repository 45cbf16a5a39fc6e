#include "platform/durable_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace culehmer::platform {
namespace {

class Descriptor {
 public:
  Descriptor(const std::filesystem::path& file, int flags)
      : number_(open(file.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (isOpen()) close(number_);
  }

  [[nodiscard]] bool isOpen() const { return number_ >= 0; }

  [[nodiscard]] bool writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(number_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
  }

  // EINVAL comes from what has no disk behind it, such as a terminal.
  [[nodiscard]] bool flush() const { return fsync(number_) == 0 || errno == EINVAL; }

 private:
  int number_;
};

void put(const std::filesystem::path& file, std::string_view bytes, int mode) {
  const Descriptor descriptor(file, O_WRONLY | O_CREAT | mode);
  if (descriptor.isOpen() && descriptor.writeAll(bytes) && descriptor.flush()) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
}

}  // namespace

void writeDurably(const std::filesystem::path& file, std::string_view bytes) { put(file, bytes, O_TRUNC); }

void appendDurably(const std::filesystem::path& file, std::string_view bytes) {
  put(file, bytes, O_APPEND);
  flushFolderOf(file);
}

void renameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::rename(from, to);
}

void flushFolderOf(const std::filesystem::path& file) {
  const Descriptor folder(file.has_parent_path() ? file.parent_path() : ".", O_RDONLY | O_DIRECTORY);
  // Some network file systems refuse; the rename itself has still happened.
  if (folder.isOpen()) static_cast<void>(folder.flush());
}

}  // namespace culehmer::platform
