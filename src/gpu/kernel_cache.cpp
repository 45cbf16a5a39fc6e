#include "gpu/kernel_cache.h"

#include <fmt/format.h>

#include <fstream>
#include <iterator>
#include <random>

#include "common/io/disk.h"

namespace culehmer::gpu {
namespace {

// An entry is its recipe, the digest of its image, and the image. Holding the whole recipe rules out a mix-up
// between two whose digests, and so whose file names, are the same.
constexpr std::size_t kDigestSize = 16;

std::string digest(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes));
}

std::optional<std::string> readEntry(const std::filesystem::path& path, std::string_view recipe) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  const std::string entry(std::istreambuf_iterator<char>(file), {});
  if (entry.size() < recipe.size() + kDigestSize || !entry.starts_with(recipe)) return std::nullopt;
  std::string image = entry.substr(recipe.size() + kDigestSize);
  if (entry.compare(recipe.size(), kDigestSize, digest(image)) != 0) return std::nullopt;
  return image;
}

// Written aside and renamed, since another process may be reading or writing the same entry.
void writeEntry(const std::filesystem::path& path, std::string_view recipe, std::string_view image) {
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  std::filesystem::path aside = path;
  aside += fmt::format(".{:08x}", std::random_device{}());
  std::ofstream file(aside, std::ios::binary);
  file << recipe << digest(image) << image;
  file.close();
  if (file) std::filesystem::rename(aside, path, ignored);
  tryToRemove(aside);
}

}  // namespace

std::string KernelCache::get(std::string_view recipe, const std::function<std::string()>& compile) const {
  if (!folder_) return compile();
  const std::filesystem::path path = *folder_ / (digest(recipe) + ".kernel");
  if (auto image = readEntry(path, recipe)) return std::move(*image);
  std::string image = compile();
  writeEntry(path, recipe, image);
  return image;
}

}  // namespace culehmer::gpu
