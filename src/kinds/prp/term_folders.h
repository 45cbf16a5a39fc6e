// Where the terms of one proof may be.
//
// Tests in several work folders may share a disk for their terms. So a folder there is marked with its test,
// and a list beside the checkpoints remembers it, whatever the setting says by then.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "saves/test_files.h"

namespace culehmer {

inline std::filesystem::path termFolderList(const TestFiles& files) {
  return files.named("residues-elsewhere");
}

// The usual folder, the spare one and those on the list, but for any that has another test's mark. They need
// not exist.
std::vector<std::filesystem::path> termFolders(const TestFiles& files);

// Those on the list that belong to the work folder of which this one is a copy. They are only to be read.
std::vector<std::filesystem::path> borrowedTermFolders(const TestFiles& files);

// This test's folder in `parent`, if it has one there. The list and the mark are brought up to date, since
// either folder may have moved. Throws std::runtime_error.
std::optional<std::filesystem::path> adoptTermFolderIn(const std::filesystem::path& parent,
                                                       const TestFiles& files);

// That, or else a new one. Throws std::runtime_error.
std::filesystem::path claimTermFolderIn(const std::filesystem::path& parent, const TestFiles& files);

}  // namespace culehmer
