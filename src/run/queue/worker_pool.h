// Several tests at once on one card, each on a thread of its own. A small exponent leaves most of a card
// idle.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include "common/clock_time.h"

namespace culehmer {

// A number of places, in each of which one task at a time runs. Only the thread that made it may call it.
class WorkerPool {
 public:
  // When a task fails, or the pool goes, the other tasks are asked to stop through `stop`.
  WorkerPool(std::size_t places, std::stop_source stop);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // A place is busy from the start of its task until `awaitAny` has named it.
  [[nodiscard]] std::optional<std::size_t> freePlace() const;
  [[nodiscard]] bool isIdle() const;

  void start(std::size_t place, std::function<void()> task);

  // The place of a task that has ended, or nothing if none does in that time. If the task threw, this stops
  // and awaits the others, and throws the same.
  std::optional<std::size_t> awaitAny(Seconds patience);

  void awaitAll();

 private:
  struct Ending {
    std::size_t place = 0;
    std::exception_ptr failure;
  };

  void stopAll();

  std::stop_source stop_;
  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Ending> endings_;  // the oldest first
};

}  // namespace culehmer
