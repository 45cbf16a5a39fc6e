#include "saves/save_files.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "common/errors.h"
#include "common/io/disk.h"
#include "math/numbers.h"
#include "saves/floor_file.h"

namespace culehmer {
namespace fs = std::filesystem;

SaveFiles::SaveFiles(TestFiles files, WorkType type, Warn warn)
    : files_(std::move(files)), type_(type), warn_(std::move(warn)) {}

void SaveFiles::load(const Decode& decode) const {
  bool hasOne = false;
  for (const fs::path& file : files_.checkpoints(type_)) {
    try {
      hasOne |= loadOne(file, decode);
    } catch (const InputError& unreadable) {
      if (!hasOne) throw;
      warn_(fmt::format("{}; a newer checkpoint is used", unreadable.what()));
    }
  }
}

bool SaveFiles::loadOne(const fs::path& file, const Decode& decode) const {
  std::error_code ignored;
  const bool oversized = fs::is_regular_file(file, ignored) && fs::file_size(file) > kLargestResidueFile;
  const std::optional<std::string> bytes = oversized ? std::nullopt : readFile(file, kLargestResidueFile);
  try {
    if (oversized) throw InputError("is larger than any checkpoint");
    if (bytes) decode(*bytes);
    return bytes.has_value();
  } catch (const InputError& damage) {
    warn_(fmt::format("checkpoint {} {}; {}", file.filename().string(), damage.what(), setAside(file)));
    return false;
  }
}

LengthFloor SaveFiles::loadFloor() {
  constexpr std::uint64_t kLargest = 4096;
  const fs::path file = files_.floorFile(type_);
  try {
    if (const auto bytes = readFile(file, kLargest)) floorOnDisk_ = decodeFloor(*bytes);
  } catch (const InputError&) {
    // The test finds out again which lengths are too short.
    warn_(fmt::format("{} is unreadable or damaged; {}", file.filename().string(), setAside(file)));
  }
  return floorOnDisk_;
}

void SaveFiles::save(std::string_view bytes, const LengthFloor& floor) {
  writeFloor(floor);
  writeNewest(bytes, files_.previousCheckpoint(type_));
}

void SaveFiles::overwrite(std::string_view bytes, const LengthFloor& floor) {
  writeFloor(floor);
  writeNewest(bytes, {});
}

bool SaveFiles::saveAs(const fs::path& file, std::string_view bytes) {
  return tryTo([&] {
    if (file.has_parent_path()) fs::create_directories(file.parent_path());
    replaceFile(file, bytes);
  });
}

void SaveFiles::saveRejected(std::string_view bytes, std::uint64_t iteration) {
  const fs::path name = unusedBadName(files_.checkpoint(type_));
  if (saveAs(name, bytes)) {
    warn_(fmt::format("the checkpoint of iteration {} is kept as {}", iteration, name.filename().string()));
  }
}

void SaveFiles::writeFloor(const LengthFloor& floor) {
  if (floor.ofEngine == floorOnDisk_.ofEngine) return;
  tryTo([&] {
    if (floor.ofEngine.empty()) {
      removeWithDraft(files_.floorFile(type_));
    } else {
      replaceFile(files_.floorFile(type_), encodeFloor(floor));
    }
    floorOnDisk_ = floor;
  });
}

void SaveFiles::writeNewest(std::string_view bytes, const fs::path& previous) {
  const bool saved = tryTo([&] { replaceFile(files_.checkpoint(type_), bytes, previous); });
  if (saved && behind_) {
    warn_("saving works again");
    lastComplaint_.clear();
  }
  behind_ = !saved;
}

bool SaveFiles::tryTo(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::system_error& error) {
    if (std::exchange(lastComplaint_, error.what()) != error.what()) {
      warn_(fmt::format("{}; the earlier checkpoints are intact, and the next save will try again",
                        error.what()));
    }
    return false;
  }
}

}  // namespace culehmer
