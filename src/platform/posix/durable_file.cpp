#include "platform/durable_file.h"

#include <cerrno>
#include <system_error>

#include "platform/posix/descriptor.h"

namespace culehmer::platform {
namespace {

bool writeAll(const Descriptor& descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

// EINVAL comes from what has no disk behind it, such as a terminal.
bool flush(const Descriptor& descriptor) { return fsync(descriptor.number()) == 0 || errno == EINVAL; }

void put(const std::filesystem::path& file, std::string_view bytes, int mode) {
  const Descriptor descriptor(file, O_WRONLY | O_CREAT | mode);
  if (descriptor.isOpen() && writeAll(descriptor, bytes) && flush(descriptor)) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
}

}  // namespace

bool patiently(const std::function<bool()>& attempt) { return attempt(); }

void writeDurably(const std::filesystem::path& file, std::string_view bytes) { put(file, bytes, O_TRUNC); }

void appendDurably(const std::filesystem::path& file, std::string_view bytes) {
  put(file, bytes, O_APPEND);
  flushFolderOf(file);
}

void renameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::rename(from, to);
}

void flushFolderOf(const std::filesystem::path& file) {
  const Descriptor folder = Descriptor::folderOf(file);
  // Some network file systems refuse; the rename itself has still happened.
  if (folder.isOpen()) flush(folder);
}

}  // namespace culehmer::platform
