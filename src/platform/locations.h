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

// This computer's name.
std::string hostName();

// The running program, if the system says.
std::optional<std::filesystem::path> programFile();

inline std::optional<std::filesystem::path> programFolder() {
  const auto program = programFile();
  return program ? std::optional(program->parent_path()) : std::nullopt;
}

// Where NVIDIA's installer puts the libraries of one version of the toolkit.
std::vector<std::filesystem::path> cudaLibraryFolders(int majorVersion, int minorVersion);

std::string cudaDriverFileName();
std::string nvmlFileName();

// The file name of a CUDA Toolkit library, such as "cufft" or "nvrtc", at one major version.
std::string cudaLibraryFileName(std::string_view library, int majorVersion);

// The file name of the second library that each version of NVRTC needs.
std::string nvrtcBuiltinsFileName(int majorVersion, int minorVersion);

}  // namespace culehmer::platform
