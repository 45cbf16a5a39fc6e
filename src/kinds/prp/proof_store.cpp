#include "kinds/prp/proof_store.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "common/errors.h"
#include "common/io/disk.h"
#include "kinds/prp/prp_checkpoint.h"
#include "kinds/prp/term_folders.h"
#include "math/mersenne.h"
#include "math/numbers.h"
#include "math/proof_layout.h"
#include "platform/durable_file.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t kMostHeldBytes = std::uint64_t{1} << 30;

void writeWithFolder(const fs::path& file, std::string_view bytes) {
  if (fs::create_directories(file.parent_path())) platform::flushFolderOf(file.parent_path());
  replaceFile(file, bytes);
}

}  // namespace

ProofStore::ProofStore(TestFiles files, Warn warn, const fs::path& otherDisk)
    : files_(std::move(files)),
      warn_(std::move(warn)),
      otherDisk_(otherDisk.empty() ? otherDisk : files_.folder / otherDisk),
      home_(TestFiles{otherDisk.empty() ? files_.folder : otherDisk_, files_.exponent}.proofTerms()),
      folders_(termFolders(files_)) {
  folders_.insert(folders_.begin() + 1, home_);
}

std::uint64_t ProofStore::freeBytes() const {
  std::error_code unknown;
  fs::path folder = fs::absolute(home_, unknown);
  while (!fs::exists(folder, unknown) && folder.has_relative_path()) folder = folder.parent_path();
  return fs::space(folder, unknown).available;
}

unsigned ProofStore::powerOnDisk() const {
  unsigned power = highestProofPower(files_.exponent);
  while (power != 0 && !has(spanAfter(files_.exponent, power))) --power;
  return power;
}

std::map<std::uint64_t, unsigned> ProofStore::missingTerms(unsigned power, std::uint64_t iteration) const {
  std::map<std::uint64_t, unsigned> points = proofPoints(files_.exponent, power);
  std::erase_if(points, [&](const auto& point) { return point.first > iteration || has(point.first); });
  return points;
}

std::vector<std::uint64_t> ProofStore::unbrokenIterations() const {
  std::vector<std::uint64_t> iterations;
  for (const auto& [iteration, level] : levels_) {
    if (!has(iteration)) break;
    iterations.push_back(iteration);
  }
  return iterations;
}

void ProofStore::keepFor(unsigned power) {
  power_ = power;
  levels_ = proofPoints(files_.exponent, power);
  std::erase_if(held_, [this](const auto& term) { return !levels_.contains(term.first); });
}

void ProofStore::save(const PrpTerm& term) {
  if (levels_.contains(term.iteration)) held_[term.iteration] = encodeProofTerm(term);
  writeHeldTerms();
  if (holdsTooMuch()) flush();
}

void ProofStore::flush() {
  writeHeldTerms();
  try {
    for (; !held_.empty(); held_.erase(held_.begin())) {
      const fs::path spare = files_.spareProofTerms() / std::to_string(held_.begin()->first);
      const bool isFirst = !fs::exists(spare.parent_path());
      writeWithFolder(spare, held_.begin()->second);
      if (isFirst) warn_(fmt::format("such terms are kept in {} instead", spare.parent_path().string()));
    }
  } catch (const std::system_error&) {
    while (holdsTooMuch()) lowerPower();
  }
}

void ProofStore::writeHeldTerms() {
  while (!held_.empty()) {
    try {
      writeTerm(held_.begin()->first, held_.begin()->second);
      held_.erase(held_.begin());
    } catch (const std::system_error& error) {
      if (!isForWantOfSpace(error)) {
        if (std::exchange(lastComplaint_, error.what()) == error.what()) return;
        warn_(fmt::format("{}; the proof's term is held in memory, to be tried again", error.what()));
        return;
      }
      warn_(error.what());
      deleteTopLevel();
      lowerPower();
    }
  }
}

void ProofStore::writeTerm(std::uint64_t iteration, std::string_view bytes) const {
  if (!otherDisk_.empty()) listTermFolderIn(otherDisk_, files_);
  writeWithFolder(home_ / std::to_string(iteration), bytes);
  std::error_code ignored;  // a spare copy is from before a failed check, and may be wrong
  fs::remove(files_.spareProofTerms() / std::to_string(iteration), ignored);
}

std::optional<PrpTerm> ProofStore::load(std::uint64_t iteration, const AwaitRetry& awaitRetry) const {
  try {
    const std::optional<std::string> bytes = bytesOf(iteration, awaitRetry);
    if (!bytes) throw InputError("is missing");
    PrpTerm term = decodeProofTerm(*bytes, files_.exponent);
    if (term.iteration != iteration) throw InputError(fmt::format("is of iteration {}", term.iteration));
    return term;
  } catch (const InputError& damage) {
    warn_(fmt::format("the proof's term {} {}", fileOf(iteration).string(), damage.what()));
    return std::nullopt;
  }
}

std::optional<std::string> ProofStore::bytesOf(std::uint64_t iteration, const AwaitRetry& awaitRetry) const {
  if (held_.contains(iteration)) return held_.at(iteration);
  for (bool isFirstTry = true;; isFirstTry = false) {
    try {
      return readFile(fileOf(iteration), kLargestResidueFile);
    } catch (const InputError& unreadable) {
      if (isFirstTry) warn_(unreadable.what());
      if (!awaitRetry || !awaitRetry()) throw InputError("stays unreadable");
    }
  }
}

bool ProofStore::saveProof(std::string_view bytes, const AwaitRetry& awaitRetry) {
  for (;;) {
    try {
      writeProof(bytes);
      return true;
    } catch (const std::system_error& error) {
      if (std::exchange(lastComplaint_, error.what()) != error.what()) warn_(error.what());
      // Terms on another disk take none of the room that the proof needs.
      if (isForWantOfSpace(error) && otherDisk_.empty() && power_ != 0) {
        deleteTopLevel();
        keepFor(power_ - 1);
      } else if (!awaitRetry()) {
        return false;
      }
    }
  }
}

void ProofStore::writeProof(std::string_view bytes) const {
  std::error_code ignored;  // one from an earlier run would be taken for this one
  fs::remove(files_.spareVerifiedProof(), ignored);
  try {
    writeWithFolder(files_.verifiedProof(), bytes);
  } catch (const std::system_error& error) {
    if (isForWantOfSpace(error)) throw;
    writeWithFolder(files_.spareVerifiedProof(), bytes);
    warn_(fmt::format("{}; the proof is kept as {} instead", error.what(),
                      files_.spareVerifiedProof().string()));
  }
}

fs::path ProofStore::fileOf(std::uint64_t iteration) const {
  const std::string name = std::to_string(iteration);
  std::error_code unreachable;
  for (const fs::path& folder : folders_) {
    if (fs::exists(folder / name, unreachable)) return folder / name;
  }
  return home_ / name;
}

bool ProofStore::has(std::uint64_t iteration) const {
  std::error_code unreachable;
  return held_.contains(iteration) || fs::exists(fileOf(iteration), unreachable);
}

bool ProofStore::holdsTooMuch() const {
  return held_.size() * Mersenne(files_.exponent).byteCount() > kMostHeldBytes;
}

// The top level holds half of the terms.
void ProofStore::deleteTopLevel() {
  std::error_code ignored;
  for (const auto& [iteration, level] : levels_) {
    if (level == power_ - 1) fs::remove(fileOf(iteration), ignored);
  }
}

void ProofStore::lowerPower() {
  keepFor(power_ - 1);
  warn_(fmt::format("the proof's power is lowered to {}", power_));
}

std::uint64_t proofTermBytes(std::uint64_t exponent, unsigned power) {
  return std::uint64_t{Mersenne(exponent).byteCount()} << power;
}

}  // namespace culehmer
