// The terms that a PRP test keeps for its proof, and then the proof until it is published.
//
// A term goes to the first of these places that takes it: the other disk, if there is one; the usual folder;
// the spare folder; memory. Trouble with them never stops the test.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/patience.h"
#include "common/warn.h"
#include "math/prp_sequence.h"
#include "platform/disk_reservation.h"
#include "saves/test_files.h"

namespace culehmer {

class ProofStore {
 public:
  ProofStore(TestFiles files, Warn warn, const std::filesystem::path& otherDisk = {});

  // In the place that has the most, with what this store has reserved there.
  [[nodiscard]] std::uint64_t freeBytes() const;

  // Takes room for the terms to come in the first place that has it, so that no other test counts on it.
  void reserve(std::uint64_t bytes);

  // The highest power for which a run has begun to keep terms; 0 if there are none.
  [[nodiscard]] unsigned powerOnDisk() const;

  // Whether the term is there, which says nothing of its contents.
  [[nodiscard]] bool has(std::uint64_t iteration) const;

  // The terms up to `iteration` that a proof of that power needs and that are not there, with their levels.
  [[nodiscard]] std::map<std::uint64_t, unsigned> missingTerms(unsigned power, std::uint64_t iteration) const;

  // 0 keeps nothing.
  void keepFor(unsigned power);
  [[nodiscard]] unsigned power() const { return power_; }

  // Ignores a term that the power does not need. Where no disk has room, it deletes levels until one has.
  void save(const PrpTerm& term);

  // Tries the disks again with the terms that are in memory. A later run would not come past them again.
  void flush();

  // Nothing, and a warning, if the file is missing or damaged, or stays unreadable.
  [[nodiscard]] std::optional<PrpTerm> load(std::uint64_t iteration, Patience& patience);

  // In the work folder, where it makes room as for a term. False if the proof could not be written.
  [[nodiscard]] bool saveProof(std::string_view bytes, Patience& patience);

  // Where the term is, or else where it would be in the work folder.
  [[nodiscard]] std::filesystem::path fileOf(std::uint64_t iteration) const;

 private:
  using Paths = std::vector<std::filesystem::path>;
  enum class Write : std::uint8_t { kDone, kNoRoom, kRefused };

  Write writeToFirst(const Paths& places, const std::string& name, std::string_view bytes);
  void removeEverywhere(const std::string& name) const;
  void deleteTopLevel();

  TestFiles files_;
  WarnOnce warn_;
  std::filesystem::path otherDisk_;
  Paths folders_;  // that may have terms
  Paths borrowed_;
  Paths places_;  // for new ones, in order
  platform::DiskReservation reservation_;
  std::filesystem::path reservedIn_;
  unsigned power_ = 0;
  std::map<std::uint64_t, unsigned> levels_;   // by iteration
  std::map<std::uint64_t, std::string> held_;  // the files that no disk has taken, by iteration
};

// What the terms for a proof take on disk.
std::uint64_t proofTermBytes(std::uint64_t exponent, unsigned power);

}  // namespace culehmer
