#include "gpu/cuda/modules.h"

#include <utility>

namespace culehmer::gpu {

Modules::Modules(std::shared_ptr<const Context> context, int capability, bool portable)
    : context_(std::move(context)), images_(context_->driver().majorVersion(), capability, portable) {}

Owned<CUmodule> Modules::load(const KernelSource& source) {
  const std::string image = images_.imageOf(source);
  const std::scoped_lock lock(mutex_);
  auto& known = loaded_[source.text()];
  if (Owned<CUmodule> module = known.lock()) return module;
  const Driver& driver = context_->driver();
  CUmodule handle = nullptr;
  driver.loadModule(&handle, image.c_str());
  Owned<CUmodule> module = context_->own(handle, driver.unloadModule.unchecked);
  known = module;
  return module;
}

}  // namespace culehmer::gpu
