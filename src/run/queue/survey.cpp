#include "run/queue/survey.h"

#include <utility>

#include "common/io/disk.h"
#include "run/outbox/finishing_note.h"
#include "saves/finished_saves.h"

namespace culehmer {
namespace {

std::optional<SavedProgress> progressIn(const TestSaves& saves, const ResultsIndex& results) try {
  const std::optional<SavedProgress> saved = peekCheckpoint(saves);
  return saved && isFinished(saves, results.of(saves.files.exponent).hasPrime(saves.kind)) ? std::nullopt
                                                                                           : saved;
} catch (const UnreadableFile&) {
  throw;
} catch (const InputError&) {
  return std::nullopt;  // they are damaged, so the test will set them aside and start afresh
}

}  // namespace

Survey::Survey(std::vector<WorkFile> files, const Kinds& kinds, std::function<bool()> stopRequested)
    : files_(std::move(files)), grammar_(grammarOf(kinds)), stopRequested_(std::move(stopRequested)) {
  for (const LineForm& form : grammar_) priorities_.insert(form.priority);
}

std::optional<SurveyedLine> Survey::next() {
  for (; !priorities_.empty(); priorities_.erase(priorities_.begin()), file_ = 0) {
    for (; file_ < files_.size(); ++file_, reader_.reset()) {
      if (!reader_) reader_.emplace(files_[file_].lines());
      while (std::optional<TextLine> line = reader_->next()) {
        if (priorityOf(*line, grammar_) != *priorities_.begin()) continue;
        if (stopRequested_()) throw Interrupted();
        WorkLine work = parseWorkLine(*line, grammar_);
        if (!std::holds_alternative<NoWork>(work))
          return SurveyedLine{&files_[file_], std::move(*line), std::move(work)};
      }
    }
  }
  return std::nullopt;
}

Standing standingOf(const Assignment& assignment, const Kinds& kinds, const ResultsIndex& results) try {
  using enum Standing::State;
  const std::optional<FinishingNote> note = readNote({}, assignment.exponent);
  if (note && asksFor(assignment, note->assignment)) return {kFinished};

  if (results.answers(assignment))
    return {kAnswered, "its key already has a result here, so the line will be removed"};
  if (!assignment.id.empty() && !results.unreadable().empty())
    return {kUnreadable, results.unreadable().begin()->second};

  const Kind& kind = kindNamed(kinds, assignment.worktype);
  kind.requireReady(assignment);
  const TestFiles files{{}, assignment.exponent};
  std::optional<SavedProgress> saved = progressIn(kind.saves(files), results);
  if (!saved && assignment.hasPrelude && kind.traits().prelude != nullptr)
    saved = progressIn(kind.traits().prelude->saves(files), results);
  return {.state = note ? kBehindResult : kReady, .saved = saved};
} catch (const UnreadableFile& error) {
  return {Standing::State::kUnreadable, error.what()};
} catch (const InputError& error) {
  return {Standing::State::kRefused, error.what()};
}

}  // namespace culehmer
