// Finding NVIDIA's libraries and their functions at run time.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string_view>
#include <vector>

#include "gpu/open_device.h"
#include "platform/shared_library.h"

// NVIDIA's headers rename many functions by macro, as cuMemAlloc to cuMemAlloc_v2. Expanding the name before
// quoting it gives the symbol that has the header's signature.
#define CULEHMER_QUOTE(name) #name
#define CULEHMER_IMPORT(library, name) \
  ::culehmer::gpu::require<decltype(::name)>(library, CULEHMER_QUOTE(name))

namespace culehmer::gpu {

inline constexpr int kOldestCudaMajor = 12;

template <class Function>
Function* require(const platform::SharedLibrary& library, const char* name) {
  if (auto* const function = library.find<Function>(name)) return function;
  throw Unavailable(fmt::format("NVIDIA's driver or toolkit is too old: it lacks {}; update it", name));
}

// Where to look for the versions from `newest` down to `oldest`, which is CUDA 12's. The toolkit that this
// program was built for comes first, so that builds can be compared.
std::vector<std::filesystem::path> toolkitLibraryCandidates(std::string_view name, int newest, int oldest);

}  // namespace culehmer::gpu
