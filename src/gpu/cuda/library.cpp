#include "gpu/cuda/library.h"

#include <filesystem>
#include <string>

#include "platform/locations.h"

namespace culehmer::gpu {

std::optional<platform::SharedLibrary> loadToolkitLibrary(std::string_view name, int newest, int oldest) {
  // The toolkit that this program was built with comes first, so that builds can be compared.
  for (const std::filesystem::path folder : {CULEHMER_CUDA_LIBRARY_FOLDER, ""}) {
    for (int version = newest; version >= oldest; --version) {
      const std::string path = (folder / platform::cudaLibraryFileName(name, version)).string();
      if (auto library = platform::SharedLibrary::load(path)) return library;
    }
  }
  return std::nullopt;
}

}  // namespace culehmer::gpu
