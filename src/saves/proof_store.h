// The folder M<p>.residues: the terms that a test keeps for its proof, and then the proof until it is
// published.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/warn.h"
#include "math/prp_sequence.h"

namespace culehmer {

// Trouble with these files costs the proof some of its power, and never stops the test.
class ProofStore {
 public:
  ProofStore(std::filesystem::path folder, std::uint64_t exponent, Warn warn);

  // The highest power whose terms take at most half of the disk's free space.
  [[nodiscard]] unsigned affordablePower() const;

  // The power for which an earlier run began to keep terms here; 0 if there are none.
  [[nodiscard]] unsigned powerOnDisk() const;

  // The iterations whose terms the power needs, as far as their files follow one another without a gap.
  [[nodiscard]] std::vector<std::uint64_t> unbrokenIterations() const;

  // 0 keeps nothing.
  void keepFor(unsigned power);
  [[nodiscard]] unsigned power() const { return power_; }

  // Ignores a term that the power does not need. Where the disk refuses, it gives up levels to make room.
  void save(const PrpTerm& term);

  // Nothing, and a warning, if the file is missing or damaged.
  [[nodiscard]] std::optional<mpz_class> load(std::uint64_t iteration) const;

  // Makes room likewise. False if even that does not help.
  [[nodiscard]] bool saveProof(std::string_view bytes);

  // Moves the saved proof to proof/<p>-<power>.proof, unless that has been done. Throws std::system_error.
  void publishProof(unsigned power) const;

  // Throws std::system_error.
  void removeAll() const;

 private:
  [[nodiscard]] std::filesystem::path fileOf(std::uint64_t iteration) const;
  [[nodiscard]] bool has(std::uint64_t iteration) const;
  [[nodiscard]] bool tryToWrite(const std::filesystem::path& file, std::string_view bytes) const;
  void giveUpALevel();

  std::filesystem::path folder_;
  std::filesystem::path ownFolder_;
  std::uint64_t exponent_;
  Warn warn_;
  unsigned power_ = 0;
  std::map<std::uint64_t, unsigned> levels_;  // by iteration
};

// What the terms for a proof take on disk.
std::uint64_t proofResidueBytes(std::uint64_t exponent, unsigned power);

}  // namespace culehmer
