#include "saves/test_files.h"

#include <fmt/format.h>

namespace culehmer {

TestFiles::Path TestFiles::named(std::string_view extension) const {
  return folder / fmt::format("M{}.{}", exponent, extension);
}

TestFiles::Path TestFiles::publishedProof(unsigned power, unsigned number) const {
  return folder / "proof" /
         fmt::format("{}-{}{}.proof", exponent, power, number == 1 ? "" : fmt::format("-{}", number));
}

TestSaves usualSaves(const TestFiles& files, std::string_view kind, std::string_view extension, Peek peek) {
  return {.files = files,
          .kind = kind,
          .extension = extension,
          .peek = peek,
          .checkpoints = {files.named(extension), files.named(extension) += "-old"},
          .archiveName = files.named(extension).filename()};
}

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
