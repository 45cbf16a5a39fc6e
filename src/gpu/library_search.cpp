#include "gpu/library_search.h"

#include <string>

#include "platform/locations.h"

namespace culehmer::gpu {

std::vector<std::filesystem::path> libraryCandidates(std::string_view library, LibraryVersions versions,
                                                     std::span<const std::filesystem::path> folders) {
  std::vector<std::filesystem::path> candidates;
  const auto addEverywhere = [&](int version) {
    const std::string name = platform::cudaLibraryFileName(library, version);
    for (const std::filesystem::path& folder : folders) candidates.push_back(folder / name);
    candidates.emplace_back(name);
  };
  if (versions.preferred <= versions.newest) addEverywhere(versions.preferred);
  for (int version = versions.newest; version >= versions.oldest; --version) {
    if (version != versions.preferred) addEverywhere(version);
  }
  return candidates;
}

}  // namespace culehmer::gpu
