#include "saves/save_files.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "common/errors.h"
#include "common/io/disk.h"
#include "math/numbers.h"

namespace culehmer {
namespace fs = std::filesystem;

SaveFiles::SaveFiles(fs::path newest, fs::path previous, Warn warn)
    : newest_(std::move(newest)), previous_(std::move(previous)), warn_(std::move(warn)) {}

void SaveFiles::load(const Decode& decode) const {
  load(newest_, decode);
  load(previous_, decode);
}

void SaveFiles::load(const fs::path& file, const Decode& decode) const {
  std::error_code ignored;
  const bool oversized = fs::is_regular_file(file, ignored) && fs::file_size(file) > kLargestResidueFile;
  // A file that cannot be read may be perfectly good, so that error ends the run.
  const std::optional<std::string> bytes = oversized ? std::nullopt : readFile(file, kLargestResidueFile);
  try {
    if (oversized) throw InputError("is larger than any checkpoint");
    if (bytes) decode(*bytes);
  } catch (const InputError& damage) {
    warn_(fmt::format("checkpoint {} {}; {}", file.filename().string(), damage.what(), setAside(file)));
  }
}

bool SaveFiles::saveAs(const fs::path& file, std::string_view bytes) {
  return tryTo([&] {
    if (file.has_parent_path()) fs::create_directories(file.parent_path());
    replaceFile(file, bytes);
  });
}

void SaveFiles::remove() const {
  removeWithDraft(newest_);
  removeWithDraft(previous_);
}

void SaveFiles::writeNewest(std::string_view bytes, const fs::path& previous) {
  const bool saved = tryTo([&] { replaceFile(newest_, bytes, previous); });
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
