// Does slow chores one after another, so that the thread that feeds the GPU need not.
#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <future>
#include <utility>

namespace culehmer {

// A task that throws cancels those behind it, and its exception comes out of the next call below. The end of
// the queue waits for the tasks, as that of their futures does.
class BackgroundQueue {
 public:
  explicit BackgroundQueue(std::size_t capacity) : capacity_(capacity) {}

  // Waits while the queue is full: a task may hold hundreds of megabytes.
  template <class Task>
  void push(Task task) {
    waitUntilAtMost(capacity_ - 1);
    const auto run = [](Future before, Task own) {
      if (before.valid()) std::exchange(before, {}).get();  // or each task would keep all before it alive
      own();
    };
    tasks_.push_back(
        std::async(std::launch::async, run, tasks_.empty() ? Future() : tasks_.back(), std::move(task)));
  }

  // Waits for every task. Until the next `push`, the caller may then touch whatever the tasks touch.
  void drain() { waitUntilAtMost(0); }

  void rethrowFailure() { waitUntilAtMost(capacity_); }

 private:
  using Future = std::shared_future<void>;

  void waitUntilAtMost(std::size_t tasks) try {
    const auto hasEnded = [](const Future& task) {
      return task.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    for (; tasks_.size() > tasks || (!tasks_.empty() && hasEnded(tasks_.front())); tasks_.pop_front())
      tasks_.front().get();
  } catch (...) {
    tasks_.clear();
    throw;
  }

  std::size_t capacity_;
  std::deque<Future> tasks_;
};

}  // namespace culehmer
