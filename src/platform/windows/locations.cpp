#include "platform/locations.h"

#include <fmt/format.h>
#include <windows.h>

namespace culehmer::platform {
namespace {

constexpr DWORD kLongestPath = 32768;

// `fill` is one of Windows's calls that take a buffer and its size, and return the length of the text.
template <class Fill>
std::optional<std::filesystem::path> pathFrom(const Fill& fill) {
  std::wstring text(kLongestPath, L'\0');
  const DWORD length = fill(text.data(), kLongestPath);
  if (length == 0 || length >= kLongestPath) return std::nullopt;
  return text.substr(0, length);
}

std::optional<std::filesystem::path> folderFromEnvironment(const std::string& variable) {
  const std::wstring name(variable.begin(), variable.end());
  return pathFrom(
      [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(name.c_str(), text, size); });
}

}  // namespace

std::optional<std::filesystem::path> cacheFolder() {
  if (const auto local = folderFromEnvironment("LOCALAPPDATA")) return *local / "culehmer";
  return std::nullopt;
}

std::string hostName() {
  std::string name(MAX_PATH, '\0');
  DWORD size = MAX_PATH;
  return name.substr(0, GetComputerNameExA(ComputerNameDnsHostname, name.data(), &size) != FALSE ? size : 0);
}

std::optional<std::filesystem::path> programFile() {
  return pathFrom([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

std::vector<std::filesystem::path> cudaLibraryFolders(int majorVersion, int minorVersion) {
  const auto toolkit = folderFromEnvironment(fmt::format("CUDA_PATH_V{}_{}", majorVersion, minorVersion));
  if (!toolkit) return {};
  return {*toolkit / "bin" / "x64", *toolkit / "bin"};  // CUDA 13's place, and CUDA 12's
}

std::string cudaDriverFileName() { return "nvcuda.dll"; }

std::string nvmlFileName() { return "nvml.dll"; }

std::string cudaLibraryFileName(std::string_view library, int majorVersion) {
  // As in nvrtc64_130_0.dll, whatever the minor version, and cufft64_12.dll.
  return fmt::format("{}64_{}{}.dll", library, majorVersion, library == "nvrtc" ? "0_0" : "");
}

std::string nvrtcBuiltinsFileName(int majorVersion, int minorVersion) {
  return fmt::format("nvrtc-builtins64_{}{}.dll", majorVersion, minorVersion);
}

}  // namespace culehmer::platform
