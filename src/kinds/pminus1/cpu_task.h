// Work for GMP that takes up to minutes and cannot be interrupted. It has a thread of its own, so the card
// goes on meanwhile. A stop leaves the thread behind, and so the work must own all that it uses.
#pragma once

#include <chrono>
#include <future>
#include <thread>
#include <utility>

#include "loop/user_link.h"

namespace culehmer {

template <class Result>
class CpuTask {
 public:
  template <class Work>
  explicit CpuTask(Work work) {
    std::packaged_task<Result()> task(std::move(work));
    result_ = task.get_future();
    std::thread(std::move(task)).detach();
  }

  // Null until the work is done. Throws what the work threw.
  [[nodiscard]] const Result* result(std::chrono::milliseconds patience = {}) const {
    return result_.wait_for(patience) == std::future_status::ready ? &result_.get() : nullptr;
  }

  // Null if a stop was requested first.
  [[nodiscard]] const Result* await(UserLink& user) const {
    constexpr std::chrono::milliseconds kBetweenLooks{50};
    for (;;) {
      if (const Result* const done = result(kBetweenLooks)) return done;
      if (user.stopRequested()) return nullptr;
    }
  }

 private:
  std::shared_future<Result> result_;
};

}  // namespace culehmer
