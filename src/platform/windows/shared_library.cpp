#include "platform/shared_library.h"

#include <windows.h>

#include "platform/path_text.h"

namespace culehmer::platform {

std::optional<SharedLibrary> SharedLibrary::load(const std::string& name) {
  const std::filesystem::path file = pathFromText(name);
  // With the flag, the libraries that this one needs are looked for beside it.
  HMODULE handle =
      LoadLibraryExW(file.c_str(), nullptr, file.is_absolute() ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
  if (handle == nullptr) return std::nullopt;
  // NVIDIA's libraries start threads of their own, so their code must stay mapped until the process ends.
  HMODULE pinned = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(handle), &pinned);
  return SharedLibrary(handle);
}

std::filesystem::path SharedLibrary::file() const {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetModuleFileNameW(static_cast<HMODULE>(handle_.get()), name.data(), UNICODE_STRING_MAX_CHARS));
  return name;
}

void* SharedLibrary::address(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_.get()), name));
}

void SharedLibrary::Unload::operator()(void* handle) const { FreeLibrary(static_cast<HMODULE>(handle)); }

}  // namespace culehmer::platform
