// Where PRPLL and gpuowl keep the files of one test. They are only ever read.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/warn.h"
#include "kinds/takeover/owl_save.h"
#include "math/prp_sequence.h"

namespace culehmer {

struct OwlFile {
  std::filesystem::path path;
  std::optional<std::uint64_t> iteration;  // as its name has it, or else its first line
  bool isNamedForIt = false;
};

class OwlFiles {
 public:
  OwlFiles(std::filesystem::path folder, std::uint64_t exponent)
      : folder_(std::move(folder)), exponent_(exponent) {}

  // The furthest first, after any whose iteration is unknown.
  [[nodiscard]] std::vector<OwlFile> allSaves(OwlTest test) const;

  // Without those at the very start or past the end.
  [[nodiscard]] std::vector<OwlFile> saves(OwlTest test) const;

  // Nothing, and a warning that names it, for a damaged one. Throws InputError for one that cannot be read,
  // since it may be perfectly good.
  [[nodiscard]] std::optional<OwlSave> read(const OwlFile& save, OwlTest test, const Warn& warn) const;

  // Throws InputError, whose message begins with the file's name, if it is missing or damaged.
  [[nodiscard]] mpz_class proofTerm(std::uint64_t iteration) const;

  // The last term for the proof up to `iteration`, if there is one and it is intact.
  [[nodiscard]] std::optional<PrpTerm> proofTermUpTo(std::uint64_t iteration) const;

  // For messages: as seen from the work folder.
  [[nodiscard]] std::string nameOf(const std::filesystem::path& file) const;

 private:
  std::filesystem::path folder_;
  std::uint64_t exponent_;
};

}  // namespace culehmer
