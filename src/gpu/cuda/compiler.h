// Compiles kernels with NVRTC, which needs no card.
#pragma once

#include <nvrtc.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gpu/cuda/library.h"
#include "gpu/kernel_source.h"

namespace culehmer::gpu {

struct CompileTarget {
  int capability = 0;     // 90 for compute capability 9.0
  bool portable = false;  // PTX, which the driver finishes for this or any later card
};

class Compiler {
 public:
  // Takes an NVRTC that knows a card of this capability, if one is given, and whose code a driver for this
  // CUDA version can run. Throws Unavailable.
  explicit Compiler(int newestCudaMajor, std::optional<int> capability = {});

  // The first of these files that loads, has its builtins and knows the card. Throws Unavailable.
  static Compiler firstUsable(std::span<const std::filesystem::path> files, std::optional<int> capability);

  // Such as "13.0".
  [[nodiscard]] std::string version() const;

  [[nodiscard]] std::filesystem::path file() const { return library_.file(); }

  // Those that it has machine code for, in rising order.
  [[nodiscard]] std::vector<int> capabilities() const;

  // The card's own code where this compiler knows the card. Throws Unavailable if the card is too old.
  [[nodiscard]] CompileTarget targetFor(int capability) const;

  // Any thread may ask it. Once it has said true, it must go on saying so.
  using StopWanted = bool (*)();

  // An image for the driver to load. Throws Interrupted for a stop, which NVRTC hears from version 12.8 on.
  [[nodiscard]] std::string compile(const KernelSource& source, CompileTarget target,
                                    StopWanted stopWanted = nullptr) const;

 private:
  using GetSize = nvrtcResult (*)(nvrtcProgram, std::size_t*);
  using GetText = nvrtcResult (*)(nvrtcProgram, char*);

  explicit Compiler(platform::SharedLibrary library);

  [[nodiscard]] std::pair<int, int> majorAndMinor() const;
  [[nodiscard]] platform::SharedLibrary loadBuiltins() const;
  void cancelOn(StopWanted& stopWanted, nvrtcProgram program) const;
  void check(nvrtcResult result) const;
  [[nodiscard]] std::string output(nvrtcProgram program, GetSize getSize, GetText getText) const;

  platform::SharedLibrary library_;
  platform::SharedLibrary builtins_;
};

}  // namespace culehmer::gpu
