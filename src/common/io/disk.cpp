#include "common/io/disk.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "platform/durable_file.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

[[noreturn]] void refuseToRead(const fs::path& file, std::string_view cause) {
  throw UnreadableFile(fmt::format("cannot read {}: {}", file.string(), cause));
}

void removeDraftOf(const fs::path& file) {
  std::error_code ignored;
  const fs::path draft = draftOf(file);
  if (!fs::is_regular_file(draft, ignored)) return;
  // Windows deletes no file that is read-only.
  if (!fs::is_symlink(draft, ignored))
    fs::permissions(draft, fs::perms::owner_write, fs::perm_options::add, ignored);
  tryToRemove(draft);
}

std::string readPart(std::ifstream& stream, const fs::path& file, std::streamoff from, std::streamoff size) {
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!stream.seekg(from).read(bytes.data(), size))
    refuseToRead(file, "reading failed part of the way through");
  return bytes;
}

}  // namespace

std::ifstream openToRead(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) return {};
  if (error) refuseToRead(file, error.message());
  if (!fs::is_regular_file(status)) refuseToRead(file, "it is not a plain file");

  std::ifstream stream;
  platform::patiently([&] {
    stream.open(file, std::ios::binary | std::ios::ate);
    return stream.is_open();
  });
  const bool hasGoneMeanwhile = !stream && errno == ENOENT;
  if (!hasGoneMeanwhile && stream.tellg() < 0) refuseToRead(file, std::generic_category().message(errno));
  return stream;
}

std::optional<std::string> readFile(const fs::path& file, std::uint64_t sizeLimit) {
  std::ifstream stream = openToRead(file);
  if (!stream.is_open()) return std::nullopt;
  const std::streamoff size = stream.tellg();
  if (std::cmp_greater(size, sizeLimit)) {
    refuseToRead(file, fmt::format("it has {} bytes, and the limit is {}", size, sizeLimit));
  }
  return readPart(stream, file, 0, size);
}

std::optional<FileEnds> readEnds(const fs::path& file) {
  constexpr std::streamoff kEnough = 1024;
  std::ifstream stream = openToRead(file);
  if (!stream.is_open()) return std::nullopt;
  const std::streamoff size = stream.tellg();
  const std::streamoff part = std::min(size, kEnough);
  return FileEnds{readPart(stream, file, 0, part), readPart(stream, file, size - part, part),
                  static_cast<std::uint64_t>(size)};
}

std::vector<fs::path> entriesIn(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::path> entries;
  for (const fs::path& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    entries.push_back(folder / entry.filename());
  }
  return entries;
}

fs::path fileBehind(const fs::path& name) {
  std::error_code ignored;
  return fs::is_symlink(name, ignored) ? fs::weakly_canonical(name) : name;
}

fs::path draftOf(const fs::path& file) { return fs::path(file) += ".draft"; }

void moveIntoPlace(const fs::path& draft, const fs::path& file, const fs::path& previous) {
  if (fs::exists(file)) {
    std::error_code notEveryFileSystemHasThem;
    fs::permissions(draft, fs::status(file).permissions(), notEveryFileSystemHasThem);
    if (!previous.empty()) platform::renameOver(file, previous);
  }
  platform::renameOver(draft, file);
  platform::flushFolderOf(file);
}

void replaceFile(const fs::path& file, std::string_view bytes, const fs::path& previous) {
  if (file.has_parent_path() && fs::create_directories(file.parent_path()))
    platform::flushFolderOf(file.parent_path());
  removeDraftOf(file);  // one that a kill left may be read-only, or another user's
  try {
    platform::writeDurably(draftOf(file), bytes);
    moveIntoPlace(draftOf(file), file, previous);
  } catch (const std::system_error&) {
    removeDraftOf(file);
    throw;
  }
}

bool tryToRemove(const fs::path& file) {
  std::error_code error;
  return platform::patiently([&] { return fs::remove(file, error) || !error; });
}

void removeFile(const fs::path& file) {
  if (!tryToRemove(file)) fs::remove(file);  // which throws with the cause
}

void removeFolder(const fs::path& folder) {
  if (std::error_code unreachable; fs::is_directory(fs::symlink_status(folder, unreachable)))
    std::ranges::for_each(entriesIn(folder), removeFolder);
  removeFile(folder);
}

void moveFile(const fs::path& from, const fs::path& to) try {
  platform::renameOver(from, to);
  platform::flushFolderOf(to);
} catch (const std::system_error& error) {
  if (error.code() != std::errc::cross_device_link) throw;
  replaceFile(to, readFile(from, fs::file_size(from)).value_or(""));
  removeFile(from);
}

bool isForWantOfSpace(const std::system_error& error) {
#ifdef EDQUOT
  if (error.code() == std::error_condition(EDQUOT, std::generic_category())) return true;
#endif
  return error.code() == std::errc::no_space_on_device;
}

void removeWithDraft(const fs::path& file) {
  removeFile(file);
  removeFile(draftOf(file));
}

std::string setAside(const fs::path& file) try {
  const fs::path name = unusedBadName(file);
  platform::renameOver(file, name);
  return "it is kept as " + name.filename().string();
} catch (const std::system_error& error) {
  return "it cannot be renamed: " + error.code().message();
}

fs::path unusedBadName(const fs::path& file) {
  fs::path name = fs::path(file) += ".bad";
  std::error_code ignored;
  for (int number = 2; fs::exists(name, ignored); ++number) {
    name.replace_extension(fmt::format("bad{}", number));
  }
  return name;
}

}  // namespace culehmer
