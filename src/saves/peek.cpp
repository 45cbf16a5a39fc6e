#include "saves/peek.h"

#include <algorithm>
#include <fstream>
#include <string>

#include "kinds/ll/ll_checkpoint.h"
#include "kinds/prp/prp_checkpoint.h"

namespace culehmer {
namespace {

// A PRP checkpoint's numbers are in its first line, and a Lucas-Lehmer one's in its last words.
std::optional<SavedProgress> peek(const std::filesystem::path& file, std::uint64_t exponent, WorkType type) {
  constexpr std::uint64_t kEnough = 1024;
  std::error_code missing;
  const std::uint64_t size = std::filesystem::file_size(file, missing);
  if (missing) return std::nullopt;
  std::string part(std::min(size, kEnough), '\0');
  std::ifstream stream(file, std::ios::binary);
  if (type == WorkType::kLl) stream.seekg(static_cast<std::streamoff>(size - part.size()));
  if (!stream.read(part.data(), std::ssize(part))) return std::nullopt;
  return type == WorkType::kLl ? peekLlCheckpoint(part, size, exponent)
                               : peekPrpCheckpoint(part, size, exponent);
}

}  // namespace

std::optional<SavedProgress> peekCheckpoint(const TestFiles& files, WorkType type) {
  for (const std::filesystem::path& file : files.checkpoints(type)) {
    if (const auto saved = peek(file, files.exponent, type)) return saved;
  }
  return std::nullopt;
}

}  // namespace culehmer
