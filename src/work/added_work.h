// worktodo.add: lines for the end of worktodo.txt, from someone who would rather not edit that.
#pragma once

#include <filesystem>

#include "work/work_line.h"

namespace culehmer {

// `workFile` with the extension .add.
std::filesystem::path addFileOf(const std::filesystem::path& workFile);

// Whether any lines wait to be added, in that file or on their way from it.
bool hasAddedWork(const std::filesystem::path& workFile);

// For one who only looks: where any lines are that have left that file and not yet arrived. Else empty.
std::filesystem::path fileOfLinesOnTheirWay(const std::filesystem::path& workFile);

// Moves any such lines over, exactly once wherever a kill comes. The caller must hold the work file's lock,
// so this does not wait for the other file's: it returns false instead. Throws InputError or
// std::system_error, and loses no line by it.
[[nodiscard]] bool takeInAddedWork(const std::filesystem::path& workFile, const Grammar& grammar);

}  // namespace culehmer
