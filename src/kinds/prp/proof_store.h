// The terms that a PRP test keeps for its proof, and then the proof until it is published.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/warn.h"
#include "math/prp_sequence.h"
#include "saves/test_files.h"

namespace culehmer {

// Trouble with these files never stops the test. Only a full disk makes it delete terms.
class ProofStore {
 public:
  // New terms go under `otherDisk`, if that is given.
  ProofStore(TestFiles files, Warn warn, const std::filesystem::path& otherDisk = {});

  // On the disk that takes new terms; the largest number if it will not say.
  [[nodiscard]] std::uint64_t freeBytes() const;

  // The highest power for which a run has begun to keep terms; 0 if there are none.
  [[nodiscard]] unsigned powerOnDisk() const;

  // Whether the term is there, which says nothing of its contents.
  [[nodiscard]] bool has(std::uint64_t iteration) const;

  // The terms up to `iteration` that a proof of that power needs and that are not there, with their levels.
  [[nodiscard]] std::map<std::uint64_t, unsigned> missingTerms(unsigned power, std::uint64_t iteration) const;

  // The iterations whose terms the power needs, as far as their files follow one another without a gap.
  [[nodiscard]] std::vector<std::uint64_t> unbrokenIterations() const;

  // 0 keeps nothing.
  void keepFor(unsigned power);
  [[nodiscard]] unsigned power() const { return power_; }

  // Ignores a term that the power does not need. A full disk costs levels until there is room. After any
  // other failure the term is held in memory, and tried again with the next.
  void save(const PrpTerm& term);

  // For use before a checkpoint is saved, since no later run comes past the held terms again: any that their
  // own folder still refuses go to the spare one.
  void flush();

  // Waits a while after a read or a write has failed. False if it is time to give up.
  using AwaitRetry = std::function<bool()>;

  // Nothing, and a warning, if the file is missing or damaged, or stays unreadable.
  [[nodiscard]] std::optional<PrpTerm> load(std::uint64_t iteration,
                                            const AwaitRetry& awaitRetry = nullptr) const;

  // It makes room on a full disk, and turns to the spare folder, as for a term. False if the proof could not
  // be written.
  [[nodiscard]] bool saveProof(std::string_view bytes, const AwaitRetry& awaitRetry);

  // Where the term is, or else where it should be.
  [[nodiscard]] std::filesystem::path fileOf(std::uint64_t iteration) const;

 private:
  [[nodiscard]] std::optional<std::string> bytesOf(std::uint64_t iteration,
                                                   const AwaitRetry& awaitRetry) const;
  void writeHeldTerms();
  void writeTerm(std::uint64_t iteration, std::string_view bytes) const;
  void writeProof(std::string_view bytes) const;
  [[nodiscard]] bool holdsTooMuch() const;
  void deleteTopLevel();
  void lowerPower();

  TestFiles files_;
  Warn warn_;
  std::filesystem::path otherDisk_;
  std::filesystem::path home_;                  // the folder for new terms
  std::vector<std::filesystem::path> folders_;  // to look in, the one with the newest copy of a term first
  unsigned power_ = 0;
  std::map<std::uint64_t, unsigned> levels_;   // by iteration
  std::map<std::uint64_t, std::string> held_;  // likewise
  std::string lastComplaint_;
};

// What the terms for a proof take on disk.
std::uint64_t proofTermBytes(std::uint64_t exponent, unsigned power);

}  // namespace culehmer
