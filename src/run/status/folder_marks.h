// Files in the current folder that say something by being there.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace culehmer {

// No worker runs a test while the folder is paused. Changing that throws std::system_error.
bool isFolderPaused();
void setFolderPaused(bool paused);

// Left when this computer's `card`, as -d names it, has been given up.
std::filesystem::path givenUpMark(std::string_view card);

// Of every computer that works in the folder.
std::vector<std::filesystem::path> givenUpMarks();

}  // namespace culehmer
