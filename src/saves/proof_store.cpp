#include "saves/proof_store.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "common/errors.h"
#include "common/io/disk.h"
#include "math/mersenne.h"
#include "math/numbers.h"
#include "math/proof_layout.h"
#include "platform/durable_file.h"
#include "saves/prp_checkpoint.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kWaitingProof = "verified";

}  // namespace

ProofStore::ProofStore(fs::path folder, std::uint64_t exponent, Warn warn)
    : folder_(std::move(folder)),
      ownFolder_(folder_ / fmt::format("M{}.residues", exponent)),
      exponent_(exponent),
      warn_(std::move(warn)) {}

unsigned ProofStore::affordablePower() const {
  std::error_code unknown;  // the answer is then the largest number, and a full disk is dealt with later
  const std::uint64_t free = fs::space(folder_.empty() ? "." : folder_, unknown).available;
  unsigned power = kHighestProofPower;
  while (power != 0 && proofResidueBytes(exponent_, power) > free / 2) --power;
  return power;
}

unsigned ProofStore::powerOnDisk() const {
  unsigned power = highestProofPower(exponent_);
  while (power != 0 && !has(spanAfter(exponent_, power))) --power;
  return power;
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
  levels_ = proofPoints(exponent_, power);
}

void ProofStore::save(const PrpTerm& term) {
  while (levels_.contains(term.iteration) && !tryToWrite(fileOf(term.iteration), encodeProofResidue(term))) {
    giveUpALevel();
    warn_(fmt::format("the proof's power is lowered to {}", power_));
  }
}

std::optional<mpz_class> ProofStore::load(std::uint64_t iteration) const {
  const fs::path file = fileOf(iteration);
  try {
    const std::optional<std::string> bytes = readFile(file, kLargestResidueFile);
    if (!bytes) throw InputError("is missing");
    PrpTerm term = decodeProofResidue(*bytes, exponent_);
    if (term.iteration != iteration) throw InputError(fmt::format("is of iteration {}", term.iteration));
    return std::move(term.value);
  } catch (const InputError& damage) {
    warn_(fmt::format("the proof's residue {} {}", file.string(), damage.what()));
    return std::nullopt;
  }
}

bool ProofStore::saveProof(std::string_view bytes) {
  while (!tryToWrite(ownFolder_ / kWaitingProof, bytes)) {
    if (power_ == 0) return false;
    giveUpALevel();
  }
  return true;
}

void ProofStore::publishProof(unsigned power) const {
  if (!fs::exists(ownFolder_ / kWaitingProof)) return;
  const fs::path published = folder_ / "proof" / fmt::format("{}-{}.proof", exponent_, power);
  fs::create_directories(published.parent_path());
  moveFile(ownFolder_ / kWaitingProof, published);
}

void ProofStore::removeAll() const {
  if (fs::is_directory(ownFolder_)) fs::remove_all(ownFolder_);
}

fs::path ProofStore::fileOf(std::uint64_t iteration) const { return ownFolder_ / std::to_string(iteration); }

bool ProofStore::has(std::uint64_t iteration) const {
  std::error_code unreachable;
  return fs::exists(fileOf(iteration), unreachable);
}

bool ProofStore::tryToWrite(const fs::path& file, std::string_view bytes) const {
  try {
    if (fs::create_directories(ownFolder_)) platform::flushFolderOf(ownFolder_);
    replaceFile(file, bytes);
    return true;
  } catch (const std::system_error& error) {
    warn_(error.what());
    return false;
  }
}

// The top level holds half of the terms.
void ProofStore::giveUpALevel() {
  std::error_code ignored;
  for (const auto& [iteration, level] : levels_) {
    if (level == power_ - 1) fs::remove(fileOf(iteration), ignored);
  }
  keepFor(power_ - 1);
}

std::uint64_t proofResidueBytes(std::uint64_t exponent, unsigned power) {
  return std::uint64_t{Mersenne(exponent).byteCount()} << power;
}

}  // namespace culehmer
