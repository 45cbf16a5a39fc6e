#include "saves/checkpoint_store.h"

#include <sstream>

#include "common/hashes.h"
#include "math/numbers.h"

namespace culehmer {
namespace {

// The floors have a file of their own, which the user may delete to have the lengths tried again.
std::string encodeFloor(const LengthFloor& floor) {
  std::string text = "cuLehmer-lengths-1\n";
  for (const auto& [engine, length] : floor.ofEngine) text += fmt::format("{} {}\n", engine, length);
  return text + fmt::format("{:08x}\n", checkpointChecksum(text));
}

}  // namespace

LengthFloor readFloor(const std::filesystem::path& file, const Warn& warn) try {
  constexpr std::uint64_t kLargest = 4096;
  const std::optional<std::string> bytes = readFile(file, kLargest);
  if (!bytes) return {};
  std::istringstream text(*bytes);
  LengthFloor floor;
  std::string format;
  std::string engine;
  text >> format;
  for (std::uint64_t length = 0; text >> engine >> length;) floor.raise(engine, length);
  // Writing it again tests the format's name and the checksum too.
  if (encodeFloor(floor) != bytes) throw InputError("is damaged");
  return floor;
} catch (const InputError&) {
  // The test finds out again which lengths are too short.
  warn(fmt::format("{} is unreadable or damaged; {}", file.filename().string(), setAside(file)));
  return {};
}

void writeFloor(const std::filesystem::path& file, const LengthFloor& floor) {
  floor.ofEngine.empty() ? removeWithDraft(file) : replaceFile(file, encodeFloor(floor));
}

std::optional<std::string> readSave(const std::filesystem::path& file) {
  std::error_code none;
  if (std::filesystem::file_size(file, none) > kLargestResidueFile && !none)
    throw InputError("is larger than any save");
  return readFile(file, kLargestResidueFile);
}

}  // namespace culehmer
