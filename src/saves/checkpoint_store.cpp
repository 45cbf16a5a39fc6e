#include "saves/checkpoint_store.h"

#include <fmt/core.h>

#include <utility>

#include "common/io/disk.h"

namespace culehmer {
namespace fs = std::filesystem;

CheckpointStore::CheckpointStore(fs::path folder, std::uint64_t exponent, Warn warn)
    : folder_(std::move(folder)),
      exponent_(exponent),
      warn_(std::move(warn)),
      files_(file('c'), file('t'), warn_) {}

std::vector<Checkpoint> CheckpointStore::load() {
  std::vector<Checkpoint> intact;
  const auto decode = [&](std::string_view bytes) { intact.push_back(decodeCheckpoint(bytes, exponent_)); };
  files_.load(decode);
  files_.load(file('j'), decode);
  return intact;
}

void CheckpointStore::save(const Checkpoint& checkpoint) { files_.save(encodeCheckpoint(checkpoint)); }

void CheckpointStore::overwrite(const Checkpoint& checkpoint) {
  files_.overwrite(encodeCheckpoint(checkpoint));
}

void CheckpointStore::saveChecked(const Checkpoint& checkpoint) {
  files_.saveAs(file('j'), encodeCheckpoint(checkpoint));
}

void CheckpointStore::saveRejected(const Checkpoint& checkpoint) {
  const fs::path name = unusedBadName(file('c'));
  if (files_.saveAs(name, encodeCheckpoint(checkpoint))) {
    warn_(fmt::format("the checkpoint of iteration {} is kept as {}", checkpoint.term.iteration,
                      name.filename().string()));
  }
}

void CheckpointStore::saveCopy(const Checkpoint& checkpoint, const fs::path& archive) {
  const std::string name =
      fmt::format("s{}.{}.{:016x}", exponent_, checkpoint.term.iteration, res64(checkpoint.term));
  files_.saveAs(folder_ / archive / name, encodeCheckpoint(checkpoint));
}

void CheckpointStore::removeAll() {
  files_.remove();
  removeWithDraft(file('j'));
}

fs::path CheckpointStore::file(char letter) const { return folder_ / fmt::format("{}{}", letter, exponent_); }

}  // namespace culehmer
