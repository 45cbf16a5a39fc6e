// The checkpoints of one test.
#pragma once

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "saves/save_files.h"

namespace culehmer {

// A Checkpoint has a `floor`, a `term` with an iteration and a `res64(term)`, and an `encodeCheckpoint` that
// `decode(bytes, exponent)` undoes.
template <class Checkpoint, auto decode>
class CheckpointStore : public SaveFiles {
 public:
  using SaveFiles::SaveFiles;

  // Throws InputError, whose message completes "the file ...", for a checkpoint of some other work.
  using Vet = std::function<void(const Checkpoint&)>;

  // Those that are intact and pass `vet`, the newest first. The others are named and set aside.
  [[nodiscard]] std::vector<Checkpoint> load(const Vet& vet = nullptr) {
    const LengthFloor floor = readFloor();
    std::vector<Checkpoint> intact;
    readEach([&](std::string_view bytes) {
      Checkpoint checkpoint = decode(bytes, saves().files.exponent);
      if (vet) vet(checkpoint);
      checkpoint.floor.ofEngine = floor.ofEngine;
      intact.push_back(std::move(checkpoint));
    });
    return intact;
  }

  // Writes the newest, whose old contents become the one before.
  void save(const Checkpoint& state) {
    writeNewest(encodeCheckpoint(state), state.floor, saves().checkpoints.at(1));
  }

  // Writes the newest, and leaves the one before alone.
  void overwrite(const Checkpoint& state) { writeNewest(encodeCheckpoint(state), state.floor); }

  // Writes the third, for a kind of work that has one.
  void saveChecked(const Checkpoint& state) { writeAs(saves().checkpoints.at(2), encodeCheckpoint(state)); }

  // Keeps one that has proved wrong, under a name that is never loaded.
  void saveRejected(const Checkpoint& state) { writeRejected(encodeCheckpoint(state), state.term.iteration); }

  void saveCopy(const Checkpoint& state, const std::filesystem::path& archive) {
    const std::string ending = fmt::format(".{}.{:016x}", state.term.iteration, res64(state.term));
    writeAs((saves().files.folder / archive / saves().archiveName) += ending, encodeCheckpoint(state));
  }
};

}  // namespace culehmer
