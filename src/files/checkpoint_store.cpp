#include "files/checkpoint_store.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "common/errors.h"
#include "files/disk.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kLetters = "ctj";
constexpr std::uint64_t kLargestCheckpoint = (std::uint64_t{1} << 29) + 40;

}  // namespace

CheckpointStore::CheckpointStore(fs::path folder, std::uint64_t exponent, Warn warn)
    : folder_(std::move(folder)), exponent_(exponent), warn_(std::move(warn)) {}

std::vector<Checkpoint> CheckpointStore::load() {
  std::vector<Checkpoint> intact;
  for (const char letter : kLetters) {
    const fs::path path = file(letter);
    std::error_code ignored;
    const bool oversized = fs::is_regular_file(path, ignored) && fs::file_size(path) > kLargestCheckpoint;
    // A file that cannot be read may be perfectly good, so that error ends the run.
    const std::optional<std::string> bytes = oversized ? std::nullopt : readFile(path, kLargestCheckpoint);
    try {
      if (oversized) throw InputError("is larger than any checkpoint");
      if (bytes) intact.push_back(decodeCheckpoint(*bytes, exponent_));
    } catch (const InputError& damage) {
      warn_(fmt::format("checkpoint {} {}; {}", path.filename().string(), damage.what(), setAside(path)));
    }
  }
  return intact;
}

void CheckpointStore::save(const Checkpoint& checkpoint) { writeNewest(checkpoint, file('t')); }

void CheckpointStore::overwrite(const Checkpoint& checkpoint) { writeNewest(checkpoint, {}); }

void CheckpointStore::saveChecked(const Checkpoint& checkpoint) {
  tryTo([&] { replaceFile(file('j'), encodeCheckpoint(checkpoint)); });
}

void CheckpointStore::saveRejected(const Checkpoint& checkpoint) {
  const fs::path name = unusedBadName(file('c'));
  if (tryTo([&] { replaceFile(name, encodeCheckpoint(checkpoint)); })) {
    warn_(fmt::format("the checkpoint of iteration {} is kept as {}", checkpoint.term.iteration,
                      name.filename().string()));
  }
}

void CheckpointStore::saveCopy(const Checkpoint& checkpoint, const fs::path& archive) {
  const std::string name =
      fmt::format("s{}.{}.{:016x}", exponent_, checkpoint.term.iteration, res64(checkpoint.term));
  tryTo([&] {
    fs::create_directories(folder_ / archive);
    replaceFile(folder_ / archive / name, encodeCheckpoint(checkpoint));
  });
}

void CheckpointStore::removeAll() {
  for (const char letter : kLetters) {
    fs::remove(file(letter));
    fs::remove(draftOf(file(letter)));
  }
}

fs::path CheckpointStore::file(char letter) const { return folder_ / fmt::format("{}{}", letter, exponent_); }

void CheckpointStore::writeNewest(const Checkpoint& checkpoint, const fs::path& previous) {
  const bool saved = tryTo([&] { replaceFile(file('c'), encodeCheckpoint(checkpoint), previous); });
  if (saved && behind_) {
    warn_("saving works again");
    lastComplaint_.clear();
  }
  behind_ = !saved;
}

bool CheckpointStore::tryTo(const std::function<void()>& write) {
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
