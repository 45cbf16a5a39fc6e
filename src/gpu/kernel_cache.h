// Keeps compiled kernels on disk, so that only a length's first start waits for the compiler.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace culehmer::gpu {

// The cache is only ever a shortcut: an entry that is missing, damaged or cannot be written costs a compile.
class KernelCache {
 public:
  explicit KernelCache(std::optional<std::filesystem::path> folder) : folder_(std::move(folder)) {}

  // `recipe` holds everything that the image depends on.
  [[nodiscard]] std::string get(std::string_view recipe, const std::function<std::string()>& compile) const;

 private:
  std::optional<std::filesystem::path> folder_;
};

}  // namespace culehmer::gpu
