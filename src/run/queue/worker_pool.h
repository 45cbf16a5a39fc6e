// The workers of one process, to which one thread hands the lines that it has claimed.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "run/card/card_room.h"
#include "run/queue/crew.h"
#include "run/queue/worker.h"
#include "work/work_queue.h"

namespace culehmer {

// What has come of a line.
struct LineEnding {
  enum class Kind : std::uint8_t { kDone, kStopped, kUnfit, kUnreadable, kResultStuck };

  ClaimedWork work;
  Kind kind = Kind::kDone;
  std::string cause{};  // of the last three
};

class WorkerPool {
 public:
  struct Member {
    Worker* worker = nullptr;
    std::function<void(bool)> showLabel;  // which tells its lines from the others'
  };

  // The members' links must take `stop` for a request to stop.
  WorkerPool(std::vector<Member> members, CardRoom& room, std::stop_source stop);

  [[nodiscard]] bool isIdle() const { return crew_.isIdle(); }
  [[nodiscard]] bool mayTakeMore();

  // For the caller to use until the next start. There is one if `mayTakeMore`.
  [[nodiscard]] Worker& freeWorker() { return *members_[crew_.freePlace().value()].worker; }

  // False if the card has no room for it beside those that run.
  [[nodiscard]] bool tryToStart(const ClaimedWork& work);

  // Nothing if no line ends in that time. Any other failure of a worker stops the rest, and is thrown here.
  std::optional<LineEnding> awaitEnding(Seconds patience);

  void awaitAll() { crew_.awaitAll(); }

 private:
  [[nodiscard]] std::vector<Assignment> running() const;

  std::vector<Member> members_;
  CardRoom& room_;
  std::vector<std::optional<LineEnding>> lines_;  // by member
  Crew crew_;                                     // last, so that its threads end first
};

}  // namespace culehmer
