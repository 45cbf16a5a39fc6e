// Where this operating system keeps things.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace culehmer::platform {

// The user's folder for files that can be made again, if there is one. It may not exist yet.
std::optional<std::filesystem::path> cacheFolder();

// The folder that holds the running program, if the system says.
std::optional<std::filesystem::path> programFolder();

// Where NVIDIA's installer puts the libraries of one version of the toolkit.
std::vector<std::filesystem::path> cudaLibraryFolders(int majorVersion, int minorVersion);

std::string cudaDriverFileName();

// The file name of a CUDA Toolkit library, such as "cufft" or "nvrtc", at one major version.
std::string cudaLibraryFileName(std::string_view library, int majorVersion);

}  // namespace culehmer::platform
