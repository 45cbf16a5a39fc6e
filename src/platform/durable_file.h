// Writes that have reached the disk when they return. Failures are std::system_error, and name the file.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace culehmer::platform {

// Windows refuses to open, rename or remove a file that another program is reading, as `--status` or a virus
// scanner may be. There, an attempt that fails for that reason is repeated for some seconds.
bool patiently(const std::function<bool()>& attempt);

void writeDurably(const std::filesystem::path& file, std::string_view bytes);

void appendDurably(const std::filesystem::path& file, std::string_view bytes);

// In one step, so that `to` is always the old file or the new one.
void renameOver(const std::filesystem::path& from, const std::filesystem::path& to);

// Makes the creating, renaming or removing of `file` last, where the file system can.
void flushFolderOf(const std::filesystem::path& file);

}  // namespace culehmer::platform
