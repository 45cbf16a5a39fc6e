// The checkpoint files of one exponent: c<p> is the newest, t<p> the one before, and j<p> the last to pass
// the Jacobi check.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "common/warn.h"
#include "saves/checkpoint.h"
#include "saves/save_files.h"

namespace culehmer {

// Failed writes are reported, not thrown.
class CheckpointStore {
 public:
  CheckpointStore(std::filesystem::path folder, std::uint64_t exponent, Warn warn);

  // Those that are intact, in the order c, t, j. The others are named and set aside.
  [[nodiscard]] std::vector<Checkpoint> load();

  // Writes c<p>, whose old contents become t<p>.
  void save(const Checkpoint& checkpoint);

  // Writes c<p>, and leaves t<p> alone.
  void overwrite(const Checkpoint& checkpoint);

  void saveChecked(const Checkpoint& checkpoint);

  // Keeps a checkpoint that has proved wrong, under a name that is never loaded.
  void saveRejected(const Checkpoint& checkpoint);

  // Writes s<p>.<iteration>.<res64> in `archive`.
  void saveCopy(const Checkpoint& checkpoint, const std::filesystem::path& archive);

  // Whether the last attempt to write c<p> failed.
  [[nodiscard]] bool isBehind() const { return files_.isBehind(); }

  // Throws std::system_error.
  void removeAll();

 private:
  [[nodiscard]] std::filesystem::path file(char letter) const;

  std::filesystem::path folder_;
  std::uint64_t exponent_;
  Warn warn_;
  SaveFiles files_;
};

}  // namespace culehmer
