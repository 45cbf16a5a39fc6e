// The checkpoints of one test.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <utility>
#include <vector>

#include "common/length_floor.h"
#include "common/warn.h"
#include "saves/test_files.h"

namespace culehmer {

// As `readFile`, but a file that is larger than any save counts as damaged: that throws a plain InputError.
std::optional<std::string> readSave(const std::filesystem::path& file);

LengthFloor readFloor(const std::filesystem::path& file, const Warn& warn);
void writeFloor(const std::filesystem::path& file, const LengthFloor& floor);

// A Checkpoint has a `floor`, a `term` with an iteration and a `res64(term)`, and an `encodeCheckpoint` that
// `decode(bytes, exponent)` undoes.
//
// A write that fails is reported and leaves the files as they were: a full disk is no reason to stop a test.
template <class Checkpoint, auto decode>
class CheckpointStore {
 public:
  // It counts itself in `storesBehind` for as long as it is behind.
  CheckpointStore(TestSaves saves, Warn warn, int* storesBehind = nullptr)
      : saves_(std::move(saves)), warn_(std::move(warn)), storesBehind_(storesBehind) {}

  [[nodiscard]] const TestSaves& saves() const { return saves_; }

  // Whether the last attempt to write the newest failed.
  [[nodiscard]] bool isBehind() const { return behind_; }

  // Throws InputError, whose message completes "the file ...", for a checkpoint of some other work.
  using Vet = std::function<void(const Checkpoint&)>;

  // Those that are intact and pass `vet`, the newest first. The others are named and set aside. One that
  // cannot be read may be perfectly good, so that throws UnreadableFile, unless a newer one has been
  // accepted.
  [[nodiscard]] std::vector<Checkpoint> load(const Vet& vet = nullptr) {
    floorOnDisk_ = readFloor(saves_.floorFile(), std::ref(warn_));
    std::vector<Checkpoint> intact;
    for (const Path& file : saves_.checkpoints) {
      try {
        const std::optional<std::string> bytes = readSave(file);
        if (!bytes) continue;
        Checkpoint checkpoint = decode(*bytes, saves_.files.exponent);
        if (vet) vet(checkpoint);
        checkpoint.floor.ofEngine = floorOnDisk_.ofEngine;
        intact.push_back(std::move(checkpoint));
      } catch (const UnreadableFile& unreadable) {
        if (intact.empty()) throw;
        warn_(fmt::format("{}; a newer checkpoint is used", unreadable.what()));
      } catch (const InputError& damage) {
        warn_(fmt::format("checkpoint {} {}; {}", file.filename().string(), damage.what(), setAside(file)));
      }
    }
    return intact;
  }

  // Writes the newest, whose old contents become the one before.
  void save(const Checkpoint& state) { writeNewest(state, saves_.checkpoints.at(1)); }

  // Writes the newest, and leaves the one before alone.
  void overwrite(const Checkpoint& state) { writeNewest(state, {}); }

  // Writes the third, for a kind of work that has one.
  void saveChecked(const Checkpoint& state) { writeAs(saves_.checkpoints.at(2), state); }

  // Keeps one that has proved wrong, under a name that is never loaded.
  void saveRejected(const Checkpoint& state) {
    const Path name = unusedBadName(saves_.checkpoints.front());
    if (!writeAs(name, state)) return;
    warn_(fmt::format("the checkpoint of iteration {} is kept as {}", state.term.iteration,
                      name.filename().string()));
  }

  void saveCopy(const Checkpoint& state, const std::filesystem::path& archive) {
    const std::string ending = fmt::format(".{}.{:016x}", state.term.iteration, res64(state.term));
    writeAs((saves_.files.folder / archive / saves_.archiveName) += ending, state);
  }

 private:
  using Path = std::filesystem::path;

  void writeNewest(const Checkpoint& state, const Path& previous) {
    const std::string bytes = encodeCheckpoint(state);
    if (state.floor.ofEngine != floorOnDisk_.ofEngine &&
        tryTo([&] { writeFloor(saves_.floorFile(), state.floor); }))
      floorOnDisk_ = state.floor;
    const bool saved = tryTo([&] { replaceFile(saves_.checkpoints.front(), bytes, previous); });
    if (saved && behind_) {
      warn_.forget();
      warn_("saving works again");
    }
    if (storesBehind_ != nullptr && saved == behind_) *storesBehind_ += saved ? -1 : 1;
    behind_ = !saved;
  }

  bool writeAs(const Path& file, const Checkpoint& state) {
    return tryTo([&] { replaceFile(file, encodeCheckpoint(state)); });
  }

  bool tryTo(const std::function<void()>& write) try {
    write();
    return true;
  } catch (const std::system_error& error) {
    warn_(fmt::format("{}; the earlier checkpoints are intact, and the next save will try again",
                      error.what()));
    return false;
  }

  TestSaves saves_;
  WarnOnce warn_;
  int* storesBehind_;
  LengthFloor floorOnDisk_;
  bool behind_ = false;
};

}  // namespace culehmer
