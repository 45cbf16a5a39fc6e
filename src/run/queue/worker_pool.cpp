#include "run/queue/worker_pool.h"

#include <utility>

#include "common/errors.h"
#include "common/io/disk.h"

namespace culehmer {
namespace {

void take(Worker& worker, LineEnding& line) {
  using enum LineEnding::Kind;
  const auto note = [&](LineEnding::Kind kind, const std::exception& trouble) {
    line.kind = kind;
    line.cause = trouble.what();
  };
  try {
    line.kind = worker.takeLine(line.work) ? kDone : kStopped;
  } catch (const UnfitWork& error) {
    note(kUnfit, error);
  } catch (const UnreadableFile& error) {
    note(kUnreadable, error);
  } catch (const ResultStuck& error) {
    note(kResultStuck, error);
  }
}

}  // namespace

WorkerPool::WorkerPool(std::vector<Member> members, CardRoom& room, std::stop_source stop)
    : members_(std::move(members)),
      room_(room),
      lines_(members_.size()),
      crew_(members_.size(), std::move(stop)) {}

bool WorkerPool::mayTakeMore() { return crew_.freePlace() && room_.mayTakeMore(running()); }

bool WorkerPool::tryToStart(const ClaimedWork& work) {
  const std::vector<Assignment> others = running();
  if (!room_.admits(others, work.assignment)) return false;
  room_.prepare(others, work.assignment);
  for (const Member& member : members_) member.showLabel(!others.empty());
  const std::size_t place = crew_.freePlace().value();
  crew_.start(place, [worker = members_[place].worker, line = &lines_[place].emplace(LineEnding{work})] {
    take(*worker, *line);
  });
  return true;
}

std::optional<LineEnding> WorkerPool::awaitEnding(Seconds patience) {
  const std::optional<std::size_t> place = crew_.awaitAny(patience);
  return place ? std::exchange(lines_[*place], std::nullopt) : std::nullopt;
}

std::vector<Assignment> WorkerPool::running() const {
  std::vector<Assignment> tests;
  for (const std::optional<LineEnding>& line : lines_) {
    if (line) tests.push_back(line->work.assignment);
  }
  return tests;
}

}  // namespace culehmer
