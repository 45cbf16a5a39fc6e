#include "saves/peek.h"

#include "saves/test_files.h"

namespace culehmer {

std::optional<SavedProgress> peekCheckpoint(const TestSaves& saves) {
  std::string damaged;
  for (const std::filesystem::path& file : saves.checkpoints) {
    const std::optional<FileEnds> ends = readEnds(file);
    if (!ends) continue;
    if (damaged.empty()) damaged = file.filename().string();
    try {
      if (const auto saved = saves.peek(*ends, saves.files.exponent)) return saved;
    } catch (const InputError&) {
      continue;
    }
  }
  if (!damaged.empty()) throw InputError("checkpoint " + damaged + " is damaged");
  return std::nullopt;
}

}  // namespace culehmer
