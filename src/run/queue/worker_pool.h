// Several tests at once on one card, each on a thread of its own. A small exponent leaves most of a card
// idle.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "common/clock_time.h"

namespace culehmer {

// A number of places, in each of which one task at a time runs. Only the thread that made it may call it.
class WorkerPool {
 public:
  // When a task fails, or the pool goes, the other tasks are asked to stop through `stop`.
  WorkerPool(std::size_t places, std::stop_source stop) : stop_(std::move(stop)), tasks_(places) {}
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool() { stopAll(); }

  // A place is busy from the start of its task until `awaitAny` has named it.
  [[nodiscard]] std::optional<std::size_t> freePlace() const {
    const auto free = std::ranges::find(tasks_, false, &Task::valid);
    return free == tasks_.end() ? std::nullopt : std::optional<std::size_t>(free - tasks_.begin());
  }
  [[nodiscard]] bool isIdle() const { return std::ranges::none_of(tasks_, &Task::valid); }

  void start(std::size_t place, std::function<void()> task) {
    tasks_.at(place) = std::async(std::launch::async, [this, place, task = std::move(task)] {
      try {
        task();
      } catch (...) {
        noteEnding(place);  // before those that the stop brings about
        stop_.request_stop();
        throw;
      }
      noteEnding(place);
    });
  }

  // The place of a task that has ended, or nothing if none does in that time. If the task threw, this stops
  // and awaits the others, and throws the same.
  std::optional<std::size_t> awaitAny(Seconds patience) try {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [this] { return !ended_.empty() || std::exchange(isWoken_, false); });
    if (ended_.empty()) return std::nullopt;
    const std::size_t place = ended_.front();
    ended_.pop_front();
    lock.unlock();
    tasks_[place].get();
    return place;
  } catch (...) {
    stopAll();
    throw;
  }

  // Has the present or the next `awaitAny` return at once. A task may call this.
  void wake() {
    const std::scoped_lock lock(mutex_);
    isWoken_ = true;
    changed_.notify_one();
  }

  void awaitAll() {
    while (!isIdle()) awaitAny(std::chrono::hours(1));
  }

 private:
  using Task = std::future<void>;  // whose end waits for its thread

  void noteEnding(std::size_t place) {
    const std::scoped_lock lock(mutex_);
    ended_.push_back(place);
    changed_.notify_one();
  }

  void stopAll() {
    if (!isIdle()) stop_.request_stop();
    for (Task& task : tasks_) task = {};
    ended_.clear();
  }

  std::stop_source stop_;
  std::vector<Task> tasks_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::size_t> ended_;  // places, the oldest first
  bool isWoken_ = false;
};

}  // namespace culehmer
