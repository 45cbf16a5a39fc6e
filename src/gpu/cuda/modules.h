// The kernels that are loaded on one card.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "gpu/cuda/context.h"
#include "gpu/cuda/kernel_images.h"

namespace culehmer::gpu {

// Tests that run at once share one copy of each kernel. With a copy apiece, they would push each other out of
// the multiprocessors' instruction caches. Any thread may use it.
class Modules {
 public:
  Modules(std::shared_ptr<const Context> context, int capability, bool portable);

  [[nodiscard]] KernelImages& images() { return images_; }

  // It stays loaded for as long as it has an owner.
  [[nodiscard]] Owned<CUmodule> load(const KernelSource& source);

 private:
  std::shared_ptr<const Context> context_;
  KernelImages images_;
  std::mutex mutex_;
  std::map<std::string, Owned<CUmodule>::weak_type> loaded_;  // by their source
};

}  // namespace culehmer::gpu
