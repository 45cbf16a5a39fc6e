// The checkpoint files of one PRP test, M<p>.prp and M<p>.prp-old, or of one certification.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "common/warn.h"
#include "common/work_type.h"
#include "saves/prp_checkpoint.h"
#include "saves/save_files.h"

namespace culehmer {

// Failed writes are reported, not thrown.
class PrpStore {
 public:
  PrpStore(const std::filesystem::path& folder, std::uint64_t exponent, WorkType type, Warn warn);

  // The newest that is intact and lies on the way from `first` to `lastIteration`. Files that are not so are
  // named and set aside.
  [[nodiscard]] std::optional<PrpCheckpoint> load(const PrpTerm& first, std::uint64_t lastIteration) const;

  void save(const PrpCheckpoint& checkpoint) { files_.save(encodePrpCheckpoint(checkpoint)); }

  // Leaves the one before alone.
  void overwrite(const PrpCheckpoint& checkpoint) { files_.overwrite(encodePrpCheckpoint(checkpoint)); }

  // Writes <the newest's name>.<iteration>.<res64> in `archive`.
  void saveCopy(const PrpCheckpoint& checkpoint, const std::filesystem::path& archive);

  [[nodiscard]] bool isBehind() const { return files_.isBehind(); }

  // Throws std::system_error.
  void removeAll() const { files_.remove(); }

 private:
  std::filesystem::path newest_;
  SaveFiles files_;
};

}  // namespace culehmer
