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

// A file's name holds only the major version, so the folders that are sure of the minor one come first.
std::vector<std::filesystem::path> libraryFolders() {
  std::vector<std::filesystem::path> folders = platform::cudaLibraryFolders(kBuiltMajor, kBuiltMinor);
  if (const std::filesystem::path builtWith = CULEHMER_CUDA_LIBRARY_FOLDER; !builtWith.empty()) {
    folders.insert(folders.begin(), builtWith);
  }
  if (const auto beside = platform::programFolder()) folders.push_back(*beside);
  return folders;
}

}  // namespace

std::string toolkitName() { return fmt::format("CUDA {}.{}", kBuiltMajor, kBuiltMinor); }

std::optional<platform::SharedLibrary> loadToolkitLibrary(std::string_view name, int newest, int oldest) {
  const LibraryVersions versions = {
      .preferred = oldest + (kBuiltMajor - kOldestCudaMajor), .newest = newest, .oldest = oldest};
  for (const std::filesystem::path& file : libraryCandidates(name, versions, libraryFolders())) {
    if (auto library = platform::SharedLibrary::load(file.string())) return library;
  }
  return std::nullopt;
}

}  // namespace culehmer::gpu
