// Where the terms of one proof may be. A list beside the checkpoints remembers any other disk, so that they
// are found and removed whatever the setting says by then.
#pragma once

#include <filesystem>
#include <vector>

#include "saves/test_files.h"

namespace culehmer {

// The spare folder, the usual one and those on the list. They need not exist.
std::vector<std::filesystem::path> termFolders(const TestFiles& files);

// Puts M<p>.residues in `parent` on the list, unless it is there. Throws std::system_error.
void listTermFolderIn(const std::filesystem::path& parent, const TestFiles& files);

}  // namespace culehmer
