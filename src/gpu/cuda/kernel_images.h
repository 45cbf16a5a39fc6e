// The compiled kernels for one card: from memory, from the cache on disk, or from NVRTC.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>

#include "gpu/cuda/compiler.h"
#include "gpu/kernel_cache.h"

namespace culehmer::gpu {

// Any thread may use it, and each kernel is compiled once.
class KernelImages {
 public:
  // `portable` asks for code that any later card can run. Throws Unavailable.
  KernelImages(int newestCudaMajor, int capability, bool portable);

  [[nodiscard]] const Compiler& compiler() const { return compiler_; }
  [[nodiscard]] const CompileTarget& target() const { return target_; }

  // Compiles side by side. Throws Interrupted if a stop is signalled meanwhile.
  void prepare(std::span<const KernelSource> sources);

  // No stop cuts this short, since the kernel may be needed to save a test.
  [[nodiscard]] std::string imageOf(const KernelSource& source);

 private:
  void compileMissing(std::span<const KernelSource> sources, Compiler::StopWanted stopWanted);
  [[nodiscard]] std::string fromCache(const KernelSource& source, Compiler::StopWanted stopWanted) const;

  Compiler compiler_;
  CompileTarget target_;
  KernelCache cache_;
  std::mutex mutex_;
  std::map<std::string, std::string> images_;  // by their source; the family of kernels is finite
};

}  // namespace culehmer::gpu
