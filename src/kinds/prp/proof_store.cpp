#include "kinds/prp/proof_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "kinds/prp/prp_checkpoint.h"
#include "kinds/prp/term_folders.h"
#include "math/mersenne.h"
#include "math/proof_layout.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t kMostHeldBytes = std::uint64_t{1} << 30;

// A place need not have been made yet.
fs::path nearestFolderOf(const fs::path& place) {
  std::error_code unknown;
  fs::path folder = fs::absolute(place, unknown);
  while (!fs::is_directory(folder, unknown) && folder.has_relative_path()) folder = folder.parent_path();
  return folder;
}

// The largest number if the disk will not say.
std::uint64_t freeBytesAt(const fs::path& place) {
  std::error_code unknown;
  return fs::space(nearestFolderOf(place), unknown).available;
}

std::vector<fs::path> ownFolders(const TestFiles& files, const fs::path& otherDisk, WarnOnce& warn) {
  try {
    if (!otherDisk.empty()) adoptTermFolderIn(otherDisk, files);
  } catch (const std::runtime_error& error) {
    warn(error.what());
  }
  return termFolders(files);
}

}  // namespace

ProofStore::ProofStore(TestFiles files, Warn warn, const fs::path& otherDisk)
    : files_(std::move(files)),
      warn_(std::move(warn)),
      otherDisk_(otherDisk.empty() ? otherDisk : files_.folder / otherDisk),
      folders_(ownFolders(files_, otherDisk_, warn_)),
      borrowed_(borrowedTermFolders(files_)) {
  if (!otherDisk_.empty()) places_.push_back(otherDisk_);
  for (const fs::path& folder : {files_.proofTerms(), files_.spareProofTerms()}) {
    if (std::ranges::count(folders_, folder) != 0) places_.push_back(folder);
  }
}

std::uint64_t ProofStore::freeBytes() const {
  std::uint64_t most = 0;
  for (const fs::path& place : places_) {
    most = std::max(most, freeBytesAt(place) + (place == reservedIn_ ? reservation_.bytes() : 0));
  }
  return most;
}

void ProofStore::reserve(std::uint64_t bytes) {
  reservation_ = {};
  const auto roomy =
      std::ranges::find_if(places_, [&](const fs::path& place) { return freeBytesAt(place) >= bytes; });
  if (roomy == places_.end()) return;
  reservedIn_ = *roomy;
  reservation_ = {nearestFolderOf(reservedIn_), bytes};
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

void ProofStore::keepFor(unsigned power) {
  power_ = power;
  levels_ = proofPoints(files_.exponent, power);
  std::erase_if(held_, [this](const auto& term) { return !levels_.contains(term.first); });
}

void ProofStore::save(const PrpTerm& term) {
  if (!levels_.contains(term.iteration)) return;
  held_[term.iteration] = encodeProofTerm(term);
  reservation_.shrinkBy(held_[term.iteration].size());
  flush();
}

void ProofStore::flush() {
  while (!held_.empty()) {
    const Write write = writeToFirst(places_, std::to_string(held_.begin()->first), held_.begin()->second);
    if (write == Write::kDone) {
      held_.erase(held_.begin());
    } else if (write == Write::kNoRoom && reservation_.bytes() != 0) {
      reservation_ = {};
    } else if (write == Write::kNoRoom || held_.size() * held_.begin()->second.size() > kMostHeldBytes) {
      write == Write::kNoRoom ? deleteTopLevel() : keepFor(power_ - 1);
      warn_(fmt::format("the proof's power is lowered to {}", power_));
    } else {
      warn_("the proof's terms are held in memory, to be tried again");
      return;
    }
  }
}

ProofStore::Write ProofStore::writeToFirst(const Paths& places, const std::string& name,
                                           std::string_view bytes) {
  removeEverywhere(name);  // an earlier copy is from before a failed check, and may be wrong
  Write outcome = Write::kRefused;
  for (const fs::path& place : places) {
    try {
      const fs::path folder = place == otherDisk_ ? claimTermFolderIn(place, files_) : place;
      if (std::ranges::count(folders_, folder) == 0) folders_.push_back(folder);
      replaceFile(folder / name, bytes);
      if (place != places.front()) warn_(fmt::format("the proof's files go to {} instead", place.string()));
      return Write::kDone;
    } catch (const std::system_error& error) {
      warn_(fmt::format("cannot write to {}: {}", place.string(), error.code().message()));
      if (isForWantOfSpace(error)) outcome = Write::kNoRoom;
    } catch (const UnreadableFile& list) {
      warn_(list.what());
    }
  }
  return outcome;
}

std::optional<PrpTerm> ProofStore::load(std::uint64_t iteration, Patience& patience) {
  const std::string file = fileOf(iteration).string();
  do {
    try {
      const auto bytes = held_.contains(iteration) ? held_.at(iteration) : readSave(fileOf(iteration));
      if (!bytes) throw InputError("is missing");
      PrpTerm term = decodeProofTerm(*bytes, files_.exponent);
      if (term.iteration != iteration) throw InputError(fmt::format("is of iteration {}", term.iteration));
      return term;
    } catch (const UnreadableFile& unreadable) {
      warn_(unreadable.what());
    } catch (const InputError& damage) {
      warn_(fmt::format("the proof's term {} {}", file, damage.what()));
      return std::nullopt;
    }
  } while (patience.awaitRetry());
  warn_(fmt::format("the proof's term {} stays unreadable", file));
  return std::nullopt;
}

bool ProofStore::saveProof(std::string_view bytes, Patience& patience) {
  reservation_ = {};
  const Paths inWorkFolder(places_.begin() + (otherDisk_.empty() ? 0 : 1), places_.end());
  // Terms on another disk take none of the room that the proof needs.
  const auto isInTheWay = [&](const auto& term) {
    return has(term.first) && std::ranges::count(inWorkFolder, fileOf(term.first).parent_path()) != 0;
  };
  for (;;) {
    const Write write = writeToFirst(inWorkFolder, files_.verifiedProof().filename().string(), bytes);
    if (write == Write::kDone) return true;
    if (write == Write::kNoRoom && std::ranges::any_of(levels_, isInTheWay)) {
      deleteTopLevel();
    } else if (!patience.awaitRetry()) {
      return false;
    }
  }
}

fs::path ProofStore::fileOf(std::uint64_t iteration) const {
  const std::string name = std::to_string(iteration);
  std::error_code unreachable;
  for (const Paths* const folders : {&folders_, &borrowed_}) {
    for (const fs::path& folder : *folders) {
      if (fs::exists(folder / name, unreachable)) return folder / name;
    }
  }
  return folders_.at(0) / name;
}

bool ProofStore::has(std::uint64_t iteration) const {
  std::error_code unreachable;
  return held_.contains(iteration) || fs::exists(fileOf(iteration), unreachable);
}

void ProofStore::removeEverywhere(const std::string& name) const {
  for (const fs::path& folder : folders_) tryToRemove(folder / name);
}

// The top level holds half of the terms.
void ProofStore::deleteTopLevel() {
  for (const auto& [iteration, level] : levels_) {
    if (level == power_ - 1) removeEverywhere(std::to_string(iteration));
  }
  keepFor(power_ - 1);
}

std::uint64_t proofTermBytes(std::uint64_t exponent, unsigned power) {
  return std::uint64_t{Mersenne(exponent).byteCount()} << power;
}

}  // namespace culehmer
