#include "platform/shared_library.h"

#include <dlfcn.h>
#include <link.h>

namespace culehmer::platform {

std::optional<SharedLibrary> SharedLibrary::load(const std::string& name) {
  // NVIDIA's libraries start threads of their own, so their code must stay mapped until the process ends.
  void* const handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (handle == nullptr) return std::nullopt;
  return SharedLibrary(handle);
}

std::filesystem::path SharedLibrary::file() const {
  link_map* entry = nullptr;
  return dlinfo(handle_.get(), RTLD_DI_LINKMAP, static_cast<void*>(&entry)) == 0 ? entry->l_name : "";
}

void* SharedLibrary::address(const char* name) const { return dlsym(handle_.get(), name); }

void SharedLibrary::Unload::operator()(void* handle) const { dlclose(handle); }

}  // namespace culehmer::platform
