#include "gpu/cuda/compiler.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#define NVRTC(name) CULEHMER_IMPORT(library_, name)

namespace culehmer::gpu {
namespace {

platform::SharedLibrary loadNvrtc(int newestCudaMajor) {
  auto library = loadToolkitLibrary("nvrtc", newestCudaMajor, kOldestCudaMajor);
  if (!library) {
    throw Unavailable(
        fmt::format("NVIDIA's NVRTC library was not found; install the CUDA Toolkit, version {} "
                    "to {} for this driver, and put its libraries on the search path",
                    kOldestCudaMajor, newestCudaMajor));
  }
  return std::move(*library);
}

}  // namespace

Compiler::Compiler(int newestCudaMajor) : library_(loadNvrtc(newestCudaMajor)) {}

std::string Compiler::version() const {
  int major = 0;
  int minor = 0;
  check(NVRTC(nvrtcVersion)(&major, &minor));
  return fmt::format("{}.{}", major, minor);
}

std::vector<int> Compiler::capabilities() const {
  int count = 0;
  check(NVRTC(nvrtcGetNumSupportedArchs)(&count));
  std::vector<int> known(count);
  check(NVRTC(nvrtcGetSupportedArchs)(known.data()));
  return known;
}

CompileTarget Compiler::targetFor(int capability) const {
  const std::vector<int> known = capabilities();
  const auto later = std::ranges::upper_bound(known, capability);
  if (later == known.begin()) {
    throw Unavailable(
        fmt::format("CUDA {} has no code for a card of compute capability {}.{}; install an "
                    "older CUDA Toolkit and build with that",
                    version(), capability / 10, capability % 10));
  }
  const int nearest = *std::prev(later);
  return {.capability = nearest, .portable = nearest != capability};
}

std::string Compiler::compile(const KernelSource& source, CompileTarget target) const {
  std::vector<const char*> paths;
  std::vector<const char*> texts;
  for (const EmbeddedHeader& header : embeddedHeaders()) {
    paths.push_back(header.path.data());  // NOLINT(bugprone-suspicious-stringview-data-usage): a null follows
    texts.push_back(header.text.data());  // NOLINT(bugprone-suspicious-stringview-data-usage): a null follows
  }
  nvrtcProgram program = nullptr;
  check(NVRTC(nvrtcCreateProgram)(&program, source.text().c_str(), "kernel.cu",
                                  static_cast<int>(paths.size()), texts.data(), paths.data()));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            NVRTC(nvrtcDestroyProgram));

  const std::string architecture =
      fmt::format("-arch={}_{}", target.portable ? "compute" : "sm", target.capability);
  const std::array options{architecture.c_str(), "-std=c++20", "-default-device"};
  if (NVRTC(nvrtcCompileProgram)(program, static_cast<int>(options.size()), options.data()) !=
      NVRTC_SUCCESS) {
    throw DeviceError(fmt::format("NVRTC {} cannot compile {}: {}", version(), source.function,
                                  output(program, NVRTC(nvrtcGetProgramLogSize), NVRTC(nvrtcGetProgramLog))));
  }
  return target.portable ? output(program, NVRTC(nvrtcGetPTXSize), NVRTC(nvrtcGetPTX))
                         : output(program, NVRTC(nvrtcGetCUBINSize), NVRTC(nvrtcGetCUBIN));
}

void Compiler::check(nvrtcResult result) const {
  if (result == NVRTC_SUCCESS) return;
  throw DeviceError(fmt::format("NVRTC failed: {}", NVRTC(nvrtcGetErrorString)(result)));
}

std::string Compiler::output(nvrtcProgram program, GetSize getSize, GetText getText) const {
  std::size_t size = 0;
  check(getSize(program, &size));
  std::string bytes(size, '\0');
  check(getText(program, bytes.data()));
  return bytes;
}

}  // namespace culehmer::gpu
