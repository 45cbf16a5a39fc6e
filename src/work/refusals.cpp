#include "work/refusals.h"

#include <fmt/format.h>

#include <utility>

#include "common/errors.h"

namespace culehmer {
namespace {

constexpr std::size_t kMostWarnings = 20;

}  // namespace

void Refusals::clear() {
  unnamed_.clear();
  mistakeLine_ = count_ = 0;
}

void Refusals::add(std::size_t lineNumber, const RefusedLine& refused) {
  ++count_;
  if (refused.isMistake && mistakeLine_ == 0) {
    mistake_ = refused.cause;
    mistakeLine_ = lineNumber;
  }
  if (unnamed_.size() <= kMostWarnings && !named_.contains(refused.cause)) {
    unnamed_.try_emplace(refused.cause, lineNumber);
  }
}

void Refusals::warn() {
  std::map<std::size_t, std::string> byLine;
  for (const auto& [cause, lineNumber] : std::exchange(unnamed_, {})) byLine[lineNumber] = cause;
  for (const auto& [lineNumber, cause] : byLine) {
    warnOnce(cause, fmt::format("{} line {}: {}; it is passed over", fileName_, lineNumber, cause));
  }
}

void Refusals::warnOrThrow() {
  if (mistakeLine_ != 0) unnamed_.erase(mistake_);
  warn();
  if (mistakeLine_ == 0) return;
  throw InputError(
      fmt::format("{} line {}: {}; {} in the file", fileName_, mistakeLine_, mistake_, linesLeft(count_)));
}

void Refusals::warnOnce(const std::string& cause, const std::string& line) {
  if (named_.size() == kMostWarnings || !named_.insert(cause).second) return;
  warn_(line);
  if (named_.size() == kMostWarnings) warn_("any more such lines are passed over without a word");
}

std::string linesLeft(std::size_t count) {
  return count == 1 ? "1 work line is left" : fmt::format("{} work lines are left", count);
}

}  // namespace culehmer
