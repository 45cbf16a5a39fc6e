#include "run/card/card_room.h"

#include <algorithm>
#include <utility>

#include "common/errors.h"

namespace culehmer {
namespace {

// Of the memory that is free with no test running. The rest is for a test that moves to a longer length.
constexpr double kUsableMemory = 0.9;

// A test whose points fill much of the L2 cache keeps the card busy by itself, and a second would push it
// out.
std::uint64_t mostWordsTogether(const gpu::DeviceInfo& card) {
  constexpr std::uint64_t kBytesInWord = 8;
  return card.l2Bytes / 2 / kBytesInWord;
}

}  // namespace

CardRoom::CardRoom(EngineChooser& engines, Kinds kinds, bool severalAreAskedFor, LockWait wait)
    : engines_(engines),
      kinds_(std::move(kinds)),
      severalAreAskedFor_(severalAreAskedFor),
      wait_(std::move(wait)) {}

// The next line is mostly like the last, and to look at it is to claim it for a moment.
bool CardRoom::mayTakeMore(std::span<const Assignment> running) {
  if (running.empty() || severalAreAskedFor_) return true;
  return admits(running, std::ranges::min(running, {}, &Assignment::exponent));
}

bool CardRoom::admits(std::span<const Assignment> running, const Assignment& next) {
  if (running.empty()) return true;
  const Demand present = demandOf(running);
  const Demand added = demandOf({&next, 1});
  if (present.words == 0 || added.words == 0) return severalAreAskedFor_;
  const bool pays = present.words + added.words <= mostWordsTogether(engines_.device()->info());
  return present.bytes + added.bytes <= budget_ && (severalAreAskedFor_ || pays);
}

void CardRoom::prepare(std::span<const Assignment> running, const Assignment& next) {
  if (!plan(next)) return;
  const bool isShared = demandOf(running).words != 0;
  engines_.setCardShared(isShared);
  if (isShared) return;
  if (next.length == 0 && !kindNamed(kinds_, next.worktype).traits().isShort)
    engines_.raceFor(next.exponent, wait_);
  budget_ = static_cast<std::uint64_t>(kUsableMemory * static_cast<double>(engines_.device()->freeBytes()));
}

CardRoom::Demand CardRoom::demandOf(std::span<const Assignment> tests) {
  Demand demand;
  for (const Assignment& test : tests) {
    if (const std::optional<EngineChoice> choice = plan(test)) {
      demand.words += choice->length;
      demand.bytes += choice->bytesNeeded(kindNamed(kinds_, test.worktype).traits().workload);
    }
  }
  return demand;
}

std::optional<EngineChoice> CardRoom::plan(const Assignment& test) {
  try {
    return test.length == 0 ? engines_.plan(test.exponent)
                            : engines_.withLength(test.length)->plan(test.exponent);
  } catch (const UnfitWork&) {
    return engines_.plan(test.exponent);  // its worker will say what is wrong with the length
  }
}

}  // namespace culehmer
