#include "gpu/cuda/compiler.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "common/errors.h"
#include "platform/locations.h"

#define NVRTC(name) CULEHMER_IMPORT(library_, name)

namespace culehmer::gpu {
namespace {

// Its NVRTC knows every card that we run on, and every driver that we accept runs its code.
constexpr std::string_view kRemedy =
    "use cuLehmer's CUDA12.9-with-NVRTC archive, or build with 'make run CUDA_VERSION=12.9'";

}  // namespace

Compiler::Compiler(int newestCudaMajor, std::optional<int> capability)
    : Compiler(
          firstUsable(toolkitLibraryCandidates("nvrtc", newestCudaMajor, kOldestCudaMajor), capability)) {}

Compiler::Compiler(platform::SharedLibrary library)
    : library_(std::move(library)), builtins_(loadBuiltins()) {}

Compiler Compiler::firstUsable(std::span<const std::filesystem::path> files, std::optional<int> capability) {
  std::optional<std::string> firstTrouble;
  for (const std::filesystem::path& file : files) {
    auto library = platform::SharedLibrary::load(file.string());
    if (!library) continue;
    try {
      Compiler compiler(std::move(*library));
      if (capability) static_cast<void>(compiler.targetFor(*capability));
      return compiler;
    } catch (const Unavailable& trouble) {
      if (!firstTrouble) firstTrouble = trouble.what();
    }
  }
  throw Unavailable(firstTrouble.value_or(fmt::format("NVIDIA's NVRTC library was not found; {}", kRemedy)));
}

// NVRTC asks for them by their bare name when it first compiles, which finds them only on the system's search
// path, or if they are loaded already.
platform::SharedLibrary Compiler::loadBuiltins() const {
  const auto [major, minor] = majorAndMinor();
  const std::string name = platform::nvrtcBuiltinsFileName(major, minor);
  for (const std::string& place : {file().replace_filename(name).string(), name}) {
    if (auto builtins = platform::SharedLibrary::load(place)) return std::move(*builtins);
  }
  throw Unavailable(
      fmt::format("NVIDIA's NVRTC library lacks {}; put that beside {}", name, file().string()));
}

std::pair<int, int> Compiler::majorAndMinor() const {
  std::pair<int, int> version;
  check(NVRTC(nvrtcVersion)(&version.first, &version.second));
  return version;
}

std::string Compiler::version() const {
  const auto [major, minor] = majorAndMinor();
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
    throw Unavailable(fmt::format("NVRTC {} has no code for a card of compute capability {}.{}; {}",
                                  version(), capability / 10, capability % 10, kRemedy));
  }
  const int nearest = *std::prev(later);
  return {.capability = nearest, .portable = nearest != capability};
}

std::string Compiler::compile(const KernelSource& source, CompileTarget target, StopWanted stopWanted) const {
  const auto throwIfStopped = [&] {
    if (stopWanted != nullptr && stopWanted()) throw Interrupted();
  };
  throwIfStopped();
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
  if (stopWanted != nullptr) cancelOn(stopWanted, program);

  const std::string architecture =
      fmt::format("-arch={}_{}", target.portable ? "compute" : "sm", target.capability);
  const std::array options{architecture.c_str(), "-std=c++20", "-default-device"};
  if (NVRTC(nvrtcCompileProgram)(program, static_cast<int>(options.size()), options.data()) !=
      NVRTC_SUCCESS) {
    throwIfStopped();
    throw PlanRefused(fmt::format("NVRTC {} cannot compile {}: {}", version(), source.function,
                                  output(program, NVRTC(nvrtcGetProgramLogSize), NVRTC(nvrtcGetProgramLog))));
  }
  return target.portable ? output(program, NVRTC(nvrtcGetPTXSize), NVRTC(nvrtcGetPTX))
                         : output(program, NVRTC(nvrtcGetCUBINSize), NVRTC(nvrtcGetCUBIN));
}

// The function is declared here, since older toolkits' headers lack it.
void Compiler::cancelOn(StopWanted& stopWanted, nvrtcProgram program) const {
  using SetFlowCallback = nvrtcResult(nvrtcProgram, int (*)(void*, void*), void*);
  const auto ask = [](void* payload, void* /*reserved*/) {
    return (*static_cast<StopWanted*>(payload))() ? 1 : 0;
  };
  if (auto* const set = library_.find<SetFlowCallback>("nvrtcSetFlowCallback"))
    check(set(program, ask, static_cast<void*>(&stopWanted)));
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
