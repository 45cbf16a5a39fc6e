// A library that is loaded when first needed, so that the program starts on a machine that lacks it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace culehmer::platform {

class SharedLibrary {
 public:
  // `name` is a path, or a bare file name to look up in the system's usual places.
  static std::optional<SharedLibrary> load(const std::string& name);

  // Where it was found.
  [[nodiscard]] std::filesystem::path file() const;

  // The exported function of this name, or null.
  template <class Function>
  [[nodiscard]] Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address(name));
  }

 private:
  struct Unload {
    void operator()(void* handle) const;
  };

  explicit SharedLibrary(void* handle) : handle_(handle) {}
  [[nodiscard]] void* address(const char* name) const;

  std::unique_ptr<void, Unload> handle_;
};

}  // namespace culehmer::platform
