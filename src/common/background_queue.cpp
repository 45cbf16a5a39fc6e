#include "common/background_queue.h"

namespace culehmer {
namespace {

std::exception_ptr failureOf(std::packaged_task<void()> task) {
  try {
    task();
    task.get_future().get();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

BackgroundQueue::BackgroundQueue(std::size_t capacity) : capacity_(capacity), thread_([this] { work(); }) {}

BackgroundQueue::~BackgroundQueue() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

void BackgroundQueue::drain() { waitUntilAtMost(0); }

void BackgroundQueue::rethrowFailure() { waitUntilAtMost(capacity_); }

void BackgroundQueue::enqueue(std::packaged_task<void()> task) {
  waitUntilAtMost(capacity_ - 1);
  const std::scoped_lock lock(mutex_);
  if (!failure_) tasks_.push_back(std::move(task));
  changed_.notify_all();
}

void BackgroundQueue::waitUntilAtMost(std::size_t tasks) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return tasks_.size() <= tasks; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void BackgroundQueue::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return closing_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    auto task = std::move(tasks_.front());
    lock.unlock();
    std::exception_ptr failure = failureOf(std::move(task));
    lock.lock();
    tasks_.pop_front();
    if (failure) {
      failure_ = std::move(failure);
      tasks_.clear();
    }
    changed_.notify_all();
  }
}

}  // namespace culehmer
