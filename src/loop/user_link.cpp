#include "loop/user_link.h"

#include <algorithm>
#include <limits>

namespace culehmer {
namespace {

std::uint64_t nextMultiple(std::uint64_t after, std::uint64_t step) { return (after / step + 1) * step; }

}  // namespace

std::uint64_t LoopSettings::nextPause(std::uint64_t now) const {
  const std::uint64_t next =
      std::min({nextMultiple(now, reportIterations), nextMultiple(now, interimIterations), nextSave(now)});
  return polite ? std::min(next, now + politeIterations) : next;
}

std::uint64_t LoopSettings::nextSave(std::uint64_t now) const {
  return checkpointIterations ? nextMultiple(now, *checkpointIterations)
                              : std::numeric_limits<std::uint64_t>::max();
}

bool LoopSettings::isSaveDue(std::uint64_t now, Seconds sinceLastSave) const {
  return checkpointIterations ? now % *checkpointIterations == 0 : sinceLastSave >= checkpointTime;
}

}  // namespace culehmer
