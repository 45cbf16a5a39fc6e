#include "gpu/cuda/library.h"

#include <cuda.h>

#include <filesystem>
#include <string>
#include <vector>

#include "gpu/library_search.h"
#include "platform/locations.h"

namespace culehmer::gpu {
namespace {

constexpr int kBuiltMajor = CUDA_VERSION / 1000;
constexpr int kBuiltMinor = CUDA_VERSION % 1000 / 10;

// A file's name holds only the major version, so the folders that are sure of the minor one come first. The
// program's own is one, since an archive brings the libraries that it was tested with.
std::vector<std::filesystem::path> libraryFolders() {
  std::vector<std::filesystem::path> folders;
  if (const auto beside = platform::programFolder()) folders.push_back(*beside);
  if (const std::filesystem::path builtWith = CULEHMER_CUDA_LIBRARY_FOLDER; !builtWith.empty()) {
    folders.push_back(builtWith);
  }
  const std::vector<std::filesystem::path> installed = platform::cudaLibraryFolders(kBuiltMajor, kBuiltMinor);
  folders.insert(folders.end(), installed.begin(), installed.end());
  return folders;
}

}  // namespace

std::string toolkitName() { return fmt::format("CUDA {}.{}", kBuiltMajor, kBuiltMinor); }

std::vector<std::filesystem::path> toolkitLibraryCandidates(std::string_view name, int newest, int oldest) {
  const LibraryVersions versions = {
      .preferred = oldest + (kBuiltMajor - kOldestCudaMajor), .newest = newest, .oldest = oldest};
  return libraryCandidates(name, versions, libraryFolders());
}

}  // namespace culehmer::gpu
