#include "run/queue/refusals.h"

#include <fmt/format.h>

#include <utility>

namespace culehmer {
namespace {

constexpr std::size_t kMostWarnings = 20;

}  // namespace

void Refusals::clear() {
  unnamed_.clear();
  mistake_.first = count_ = 0;
}

void Refusals::add(std::size_t lineNumber, const RefusedLine& refused) {
  ++count_;
  if (refused.isMistake && (mistake_.first == 0 || lineNumber < mistake_.first))
    mistake_ = {lineNumber, refused.cause};
  if (unnamed_.size() <= kMostWarnings && !named_.contains(refused.cause))
    unnamed_.try_emplace(refused.cause, lineNumber);
}

std::string Refusals::linesLeft() const {
  if (count_ == 0) return {};
  return count_ == 1 ? "1 work line is left" : fmt::format("{} work lines are left", count_);
}

void Refusals::warn() {
  std::map<std::size_t, std::string> byLine;
  for (const auto& [cause, lineNumber] : std::exchange(unnamed_, {})) byLine[lineNumber] = cause;
  for (const auto& [lineNumber, cause] : byLine) {
    if (named_.size() == kMostWarnings) return;
    named_.insert(cause);
    warn_(fmt::format("{} line {}: {}; it is passed over", fileName_, lineNumber, cause));
    if (named_.size() == kMostWarnings) warn_("any more such lines are passed over without a word");
  }
}

std::string Refusals::takeMistake() {
  if (mistake_.first == 0) return {};
  unnamed_.erase(mistake_.second);
  return fmt::format("{} line {}: {}; {} in the file", fileName_, mistake_.first, mistake_.second,
                     linesLeft());
}

}  // namespace culehmer
