// Where this operating system keeps things.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace culehmer::platform {

// The user's folder for files that can be made again, if there is one. It may not exist yet.
std::optional<std::filesystem::path> cacheFolder();

std::string cudaDriverFileName();

// The file name of a CUDA Toolkit library, such as "cufft" or "nvrtc", at one major version.
std::string cudaLibraryFileName(std::string_view library, int majorVersion);

}  // namespace culehmer::platform
