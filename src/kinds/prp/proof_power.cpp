#include "kinds/prp/proof_power.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>

#include "math/proof_layout.h"

namespace culehmer {
namespace {

using Terms = std::map<std::uint64_t, unsigned>;

// Level i is the first that a proof of power i does without.
unsigned powerWithout(const Terms& missing, unsigned power) {
  for (const auto& [iteration, level] : missing) power = std::min(power, level);
  return power;
}

void warnOfLowering(std::uint64_t exponent, unsigned from, unsigned to, UserLink& user) {
  const std::string loss = to == 0 ? "with no proof, someone must run the whole test again to check it"
                                   : fmt::format("verifying it will take {} squarings instead of {}",
                                                 spanAfter(exponent, to), spanAfter(exponent, from));
  user.warn(
      fmt::format("the proof's power is lowered from {} to {}: {}. Power {} can come back only until the "
                  "test passes its next term",
                  from, to, loss, from));
}

unsigned powerOfResumedTest(const PrpCheckpoint& from, std::optional<unsigned> asked, const ProofStore& store,
                            UserLink& user) {
  const std::uint64_t exponent = from.term.exponent;
  unsigned power = asked.value_or(std::max(from.proofPower, store.powerOnDisk()));
  if (power < from.proofPower) warnOfLowering(exponent, from.proofPower, power, user);
  if (power <= from.proofPower) return power;

  power = std::min(power, highestProofPower(exponent));
  power = std::max(from.proofPower, powerWithout(store.missingTerms(power, from.term.iteration), power));
  if (asked && *asked > power) {
    user.warn(fmt::format("the proof's power can be at most {}, since the test is under way", power));
  }
  if (power > from.proofPower) {
    user.say(fmt::format("The proof's power rises from {} to {}, since its terms are all there.",
                         from.proofPower, power));
  }
  return power;
}

// The test still keeps terms for the whole power, since the missing ones may only be on a disk that is away.
void warnOfMissingTerms(const PrpTerm& reached, unsigned power, const ProofStore& store, UserLink& user) {
  const Terms missing = store.missingTerms(power, reached.iteration);
  if (missing.empty()) return;
  const unsigned left = powerWithout(missing, power);
  const std::string first = store.fileOf(missing.begin()->first).string();
  const std::string what =
      missing.size() == 1 ? fmt::format("the proof's term {} is missing; unless it is", first)
                          : fmt::format("{} of the proof's terms are missing, from {} on; unless they are",
                                        missing.size(), first);
  user.warn(fmt::format("{} put back before the test ends, the power that is left is {}{}", what, left,
                        left == 0 ? ", which means no proof" : ""));
}

void reserveOrWarn(const PrpTerm& reached, unsigned power, ProofStore& store, UserLink& user) {
  const Terms points = proofPoints(reached.exponent, power);
  const auto toCome = std::distance(points.upper_bound(reached.iteration), points.end());
  const std::uint64_t needed = proofTermBytes(reached.exponent, 0) * toCome;
  const std::uint64_t free = store.freeBytes();
  store.reserve(needed);
  if (needed <= free) return;
  user.warn(
      fmt::format("the proof of power {} needs {} MiB more disk, and {} MiB are free; when the disk is "
                  "full, the power will be lowered",
                  power, needed >> 20, free >> 20));
}

}  // namespace

unsigned powerOfNewTest(std::uint64_t exponent, std::optional<unsigned> asked, ProofStore& store,
                        UserLink& user) {
  if (asked) {
    const unsigned possible = highestProofPower(exponent);
    if (*asked > possible) {
      user.warn(fmt::format("the proof's power can be at most {}, since the test is so short", possible));
    }
    return std::min(possible, *asked);
  }
  const unsigned usual = usualProofPower(exponent);
  const auto affordable = [&] { return affordableProofPower(exponent, store.freeBytes()); };
  // The room is counted again once it is taken, so that tests which start at the same moment see each other.
  unsigned power = usual;
  do {
    power = std::min(power, affordable());
    store.reserve(proofTermBytes(exponent, power));
  } while (power > affordable());
  if (power < usual) {
    user.warn(fmt::format("the usual proof of power {} would take over half of the free disk", usual));
  }
  return power;
}

unsigned chooseProofPower(const PrpCheckpoint& from, std::optional<unsigned> asked, ProofStore& store,
                          UserLink& user) {
  const unsigned power = from.term.iteration == 0 ? powerOfNewTest(from.term.exponent, asked, store, user)
                                                  : powerOfResumedTest(from, asked, store, user);
  warnOfMissingTerms(from.term, power, store, user);
  reserveOrWarn(from.term, power, store, user);
  return power;
}

unsigned affordableProofPower(std::uint64_t exponent, std::uint64_t freeBytes) {
  unsigned power = kHighestProofPower;
  while (power != 0 && proofTermBytes(exponent, power) > freeBytes / 2) --power;
  return power;
}

}  // namespace culehmer
