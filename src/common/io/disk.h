// Whole files in and out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "common/errors.h"

namespace culehmer {

// The trouble may pass, and is no reason to give up other work.
class UnreadableFile : public InputError {
 public:
  using InputError::InputError;
};

// At its end, or closed if there is no such file. Throws UnreadableFile.
std::ifstream openToRead(const std::filesystem::path& file);

// Nothing if there is no such file. Throws UnreadableFile for one that is unreadable or over `sizeLimit`
// bytes.
std::optional<std::string> readFile(const std::filesystem::path& file, std::uint64_t sizeLimit);

// A kilobyte from either end of a file, or all of a smaller one.
struct FileEnds {
  std::string start{};
  std::string end{};
  std::uint64_t size = 0;
};

// Nothing if there is no such file. Throws UnreadableFile.
std::optional<FileEnds> readEnds(const std::filesystem::path& file);

// In no particular order. A folder that is missing or cannot be read has none.
std::vector<std::filesystem::path> entriesIn(const std::filesystem::path& folder);

// What to replace in order to change `name`: where that is a link, the link stays and its target changes.
std::filesystem::path fileBehind(const std::filesystem::path& name);

// Where `replaceFile` builds the new contents. A kill can leave one behind.
std::filesystem::path draftOf(const std::filesystem::path& file);

// Whenever this is cut off, no file holds half of anything. The old contents move to `previous`, if that is
// given. A missing folder is made. Throws std::system_error.
void replaceFile(const std::filesystem::path& file, std::string_view bytes,
                 const std::filesystem::path& previous = {});

// The second half of `replaceFile`, for a draft that is already on the disk.
void moveIntoPlace(const std::filesystem::path& draft, const std::filesystem::path& file,
                   const std::filesystem::path& previous = {});

// A rename that lasts. To another file system it is a copy, which appears whole. Throws std::system_error.
void moveFile(const std::filesystem::path& from, const std::filesystem::path& to);

// Whether a write failed because the disk is full, or the user's share of it.
bool isForWantOfSpace(const std::system_error& error);

// The one way to remove a file or an empty folder. Returns whether it is gone, as it may have been before.
bool tryToRemove(const std::filesystem::path& file);

// These throw std::system_error instead.
void removeFile(const std::filesystem::path& file);
void removeWithDraft(const std::filesystem::path& file);
void removeFolder(const std::filesystem::path& folder);  // with all that is in it

// Renames `file` to `unusedBadName(file)`, and returns a few words that say how that went.
std::string setAside(const std::filesystem::path& file);

// `file` with ".bad" after it, and a number if that is taken.
std::filesystem::path unusedBadName(const std::filesystem::path& file);

}  // namespace culehmer
