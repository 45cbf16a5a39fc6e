// The order in which to try the versions and the places of one of the toolkit's libraries.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace culehmer::gpu {

struct LibraryVersions {
  int preferred = 0;  // tried first, unless it is newer than `newest`
  int newest = 0;
  int oldest = 0;
};

// Each version in each folder and then by its bare name, which stands for the system's search path.
std::vector<std::filesystem::path> libraryCandidates(std::string_view library, LibraryVersions versions,
                                                     std::span<const std::filesystem::path> folders);

}  // namespace culehmer::gpu
