// worktodo.add: lines for the end of worktodo.txt, from someone who would rather not edit that.
#pragma once

#include <filesystem>

namespace culehmer {

// `workFile` with the extension .add.
std::filesystem::path addFileOf(const std::filesystem::path& workFile);

// Whether any lines wait to be added, in that file or on their way from it.
bool hasAddedWork(const std::filesystem::path& workFile);

// Moves any such lines over, exactly once wherever a kill comes. The caller must hold the work file's lock,
// so this does not wait for the other file's: it returns false instead. Throws InputError or
// std::system_error, and loses no line by it.
[[nodiscard]] bool takeInAddedWork(const std::filesystem::path& workFile);

}  // namespace culehmer
