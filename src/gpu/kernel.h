// A kernel with a typed argument and a fixed grid.
#pragma once

#include <utility>

#include "gpu/device.h"

namespace culehmer::gpu {

// It is compiled at its first launch, so that a test pays only for the kernels that it uses.
template <class Arguments>
class Kernel {
 public:
  Kernel(Device& device, KernelSource source, unsigned blocks)
      : device_(&device), source_(std::move(source)), blocks_(blocks) {}

  void operator()(const Arguments& arguments) {
    if (!launcher_) launcher_ = device_->load(source_);
    launcher_(blocks_, &arguments);
  }

 private:
  Device* device_;
  KernelSource source_;
  unsigned blocks_;
  Launcher launcher_;
};

}  // namespace culehmer::gpu
