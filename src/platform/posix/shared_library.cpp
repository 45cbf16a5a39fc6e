#include "platform/shared_library.h"

#include <dlfcn.h>

namespace culehmer::platform {

std::optional<SharedLibrary> SharedLibrary::load(const std::string& name) {
  // NVIDIA's libraries start threads of their own, so their code must stay mapped until the process ends.
  void* const handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (handle == nullptr) return std::nullopt;
  return SharedLibrary(handle);
}

void* SharedLibrary::address(const char* name) const { return dlsym(handle_.get(), name); }

void SharedLibrary::Unload::operator()(void* handle) const { dlclose(handle); }

}  // namespace culehmer::platform
