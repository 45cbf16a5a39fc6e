#include "app/work_queue.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "common/errors.h"
#include "files/cert_start.h"

namespace culehmer {
namespace {

// A certification cannot run without its start value, and must not hold up the lines behind it.
WorkLine ifReady(const WorkLine& work) {
  const auto* const assignment = std::get_if<Assignment>(&work);
  try {
    if (assignment != nullptr && assignment->type == WorkType::kCert) readCertStart({}, assignment->exponent);
    return work;
  } catch (const InputError& error) {
    return RefusedLine{error.what()};
  }
}

}  // namespace

WorkQueue::WorkQueue(const std::filesystem::path& file, Warn warn)
    : file_(file), name_(file.string()), warn_(std::move(warn)) {}

std::optional<Assignment> WorkQueue::next() {
  std::optional<Assignment> first;
  std::vector<Complaint> complaints;
  file_.forEachLine([&](const TextLine& line, const WorkLine& parsed) {
    const WorkLine work = ifReady(parsed);
    if (const auto* refused = std::get_if<RefusedLine>(&work)) complaints.push_back({line.number, *refused});
    if (!first && std::holds_alternative<Assignment>(work)) first = std::get<Assignment>(work);
    // A mistake far down is better named at the start than days later.
    return !first || !readToTheEnd_;
  });
  readToTheEnd_ = true;

  const Complaint* mistake = nullptr;
  for (const Complaint& complaint : complaints) {
    if (!first && mistake == nullptr && complaint.refused.isMistake) {
      mistake = &complaint;
    } else {
      warnOnce(complaint);
    }
  }
  if (mistake != nullptr) throw InputError(describe(*mistake));
  return first;
}

std::string WorkQueue::describe(const Complaint& complaint) const {
  return fmt::format("{} line {}: {}", name_, complaint.lineNumber, complaint.refused.cause);
}

// Lines move up as others finish, so a complaint is known by its cause.
void WorkQueue::warnOnce(const Complaint& complaint) {
  constexpr std::size_t kMostWarnings = 20;
  if (causesNamed_.size() == kMostWarnings || !causesNamed_.insert(complaint.refused.cause).second) return;
  warn_(describe(complaint) + "; it is passed over");
  if (causesNamed_.size() == kMostWarnings) warn_("any more such lines are passed over without a word");
}

}  // namespace culehmer
