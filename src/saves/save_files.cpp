#include "saves/save_files.h"

#include <fmt/format.h>

#include <sstream>
#include <system_error>
#include <utility>

#include "common/io/crc.h"
#include "common/io/disk.h"
#include "math/numbers.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// The floors have a file of their own, which the user may delete to have the lengths tried again.
std::string encodeFloor(const LengthFloor& floor) {
  std::string text = "cuLehmer-lengths-1\n";
  for (const auto& [engine, length] : floor.ofEngine) text += fmt::format("{} {}\n", engine, length);
  return text + fmt::format("{:08x}\n", checkpointChecksum(text));
}

LengthFloor decodeFloor(const std::string& bytes) {
  std::istringstream text(bytes);
  LengthFloor floor;
  std::string format;
  std::string engine;
  text >> format;
  for (std::uint64_t length = 0; text >> engine >> length;) floor.raise(engine, length);
  // Writing it again tests the format's name and the checksum too.
  if (encodeFloor(floor) != bytes) throw InputError("is damaged");
  return floor;
}

}  // namespace

SaveFiles::SaveFiles(TestSaves saves, Warn warn) : saves_(std::move(saves)), warn_(std::move(warn)) {}

void SaveFiles::readEach(const std::function<void(std::string_view)>& decode) {
  bool hasOne = false;
  for (const fs::path& file : saves_.checkpoints) {
    try {
      const std::optional<std::string> bytes = readSave(file);
      if (bytes) decode(*bytes);
      hasOne = hasOne || bytes;
    } catch (const UnreadableFile& unreadable) {
      if (!hasOne) throw;
      warn_(fmt::format("{}; a newer checkpoint is used", unreadable.what()));
    } catch (const InputError& damage) {
      warn_(fmt::format("checkpoint {} {}; {}", file.filename().string(), damage.what(), setAside(file)));
    }
  }
}

LengthFloor SaveFiles::readFloor() {
  constexpr std::uint64_t kLargest = 4096;
  const fs::path file = saves_.floorFile();
  try {
    if (const auto bytes = readFile(file, kLargest)) floorOnDisk_ = decodeFloor(*bytes);
  } catch (const InputError&) {
    // The test finds out again which lengths are too short.
    warn_(fmt::format("{} is unreadable or damaged; {}", file.filename().string(), setAside(file)));
  }
  return floorOnDisk_;
}

void SaveFiles::writeNewest(std::string_view bytes, const LengthFloor& floor, const fs::path& previous) {
  const auto writeFloor = [&] {
    floor.ofEngine.empty() ? removeWithDraft(saves_.floorFile())
                           : replaceFile(saves_.floorFile(), encodeFloor(floor));
  };
  if (floor.ofEngine != floorOnDisk_.ofEngine && tryTo(writeFloor)) floorOnDisk_ = floor;
  const bool saved = tryTo([&] { replaceFile(saves_.checkpoints.front(), bytes, previous); });
  if (saved && behind_) {
    warn_.forget();
    warn_("saving works again");
  }
  behind_ = !saved;
}

bool SaveFiles::writeAs(const fs::path& file, std::string_view bytes) {
  return tryTo([&] { replaceFileAndMakeFolder(file, bytes); });
}

void SaveFiles::writeRejected(std::string_view bytes, std::uint64_t iteration) {
  const fs::path name = unusedBadName(saves_.checkpoints.front());
  if (writeAs(name, bytes)) {
    warn_(fmt::format("the checkpoint of iteration {} is kept as {}", iteration, name.filename().string()));
  }
}

bool SaveFiles::tryTo(const std::function<void()>& write) try {
  write();
  return true;
} catch (const std::system_error& error) {
  warn_(
      fmt::format("{}; the earlier checkpoints are intact, and the next save will try again", error.what()));
  return false;
}

std::optional<std::string> readSave(const fs::path& file) {
  std::error_code none;
  if (fs::file_size(file, none) > kLargestResidueFile && !none) throw InputError("is larger than any save");
  return readFile(file, kLargestResidueFile);
}

}  // namespace culehmer
