#include "platform/locations.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "platform/environment.h"

namespace culehmer::platform {
namespace {

std::optional<std::filesystem::path> folderFromEnvironment(const char* variable) {
  const std::string_view value = environmentVariable(variable);
  if (!value.starts_with('/')) return std::nullopt;
  return value;
}

}  // namespace

std::optional<std::filesystem::path> cacheFolder() {
  if (const auto cache = folderFromEnvironment("XDG_CACHE_HOME")) return *cache / "culehmer";
  if (const auto home = folderFromEnvironment("HOME")) return *home / ".cache" / "culehmer";
  return std::nullopt;
}

std::string hostName() {
  std::array<char, HOST_NAME_MAX + 1> name = {};
  gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

std::optional<std::filesystem::path> programFile() {
  std::error_code error;
  std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
  if (error) return std::nullopt;
  return program;
}

std::vector<std::filesystem::path> cudaLibraryFolders(int majorVersion, int minorVersion) {
  return {fmt::format("/usr/local/cuda-{}.{}/lib64", majorVersion, minorVersion)};
}

std::string cudaDriverFileName() { return "libcuda.so.1"; }

std::string nvmlFileName() { return "libnvidia-ml.so.1"; }

std::string cudaLibraryFileName(std::string_view library, int majorVersion) {
  return fmt::format("lib{}.so.{}", library, majorVersion);
}

std::string nvrtcBuiltinsFileName(int majorVersion, int minorVersion) {
  return fmt::format("libnvrtc-builtins.so.{}.{}", majorVersion, minorVersion);
}

}  // namespace culehmer::platform
