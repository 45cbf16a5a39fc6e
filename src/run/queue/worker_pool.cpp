#include "run/queue/worker_pool.h"

#include <algorithm>
#include <utility>

namespace culehmer {

WorkerPool::WorkerPool(std::size_t places, std::stop_source stop)
    : stop_(std::move(stop)), threads_(places) {}

WorkerPool::~WorkerPool() { stopAll(); }

std::optional<std::size_t> WorkerPool::freePlace() const {
  const auto free = std::ranges::find(threads_, false, &std::thread::joinable);
  if (free == threads_.end()) return std::nullopt;
  return free - threads_.begin();
}

bool WorkerPool::isIdle() const { return std::ranges::none_of(threads_, &std::thread::joinable); }

void WorkerPool::start(std::size_t place, std::function<void()> task) {
  threads_.at(place) = std::thread([this, place, task = std::move(task)] {
    Ending ending{.place = place, .failure = nullptr};
    try {
      task();
    } catch (...) {
      ending.failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    if (ending.failure) stop_.request_stop();
    endings_.push_back(ending);
    changed_.notify_one();
  });
}

std::optional<std::size_t> WorkerPool::awaitAny(Seconds patience) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, patience, [this] { return !endings_.empty(); })) return std::nullopt;
  const Ending ending = endings_.front();
  endings_.erase(endings_.begin());
  lock.unlock();
  threads_[ending.place].join();
  if (!ending.failure) return ending.place;
  stopAll();
  std::rethrow_exception(ending.failure);
}

void WorkerPool::awaitAll() {
  while (!isIdle()) awaitAny(std::chrono::hours(1));
}

void WorkerPool::stopAll() {
  if (!isIdle()) stop_.request_stop();
  for (std::thread& thread : threads_) {
    if (thread.joinable()) thread.join();
  }
  endings_.clear();
}

}  // namespace culehmer
