// Work for GMP that takes up to minutes and cannot be interrupted. It has a thread of its own, so the card
// goes on meanwhile. A stop leaves the thread behind, and so the work must own all that it uses.
#pragma once

#include <functional>
#include <future>
#include <thread>
#include <utility>

#include "loop/user_link.h"

namespace culehmer {

template <class Result>
class CpuTask {
 public:
  // The thread may not end before it is detached. MinGW's winpthreads would free its record while it is still
  // exiting, and the exit would then wipe the thread-local data of whichever thread got that record next.
  explicit CpuTask(std::function<Result()> work) {
    std::packaged_task<Result()> task(std::move(work));
    result_ = task.get_future();
    std::promise<void> detached;
    std::thread([task = std::move(task), mayEnd = detached.get_future()]() mutable {
      task();
      mayEnd.wait();
    }).detach();
    detached.set_value();
  }

  [[nodiscard]] bool isDone(Seconds patience = {}) const {
    return result_.wait_for(patience) == std::future_status::ready;
  }

  // Throws what the work threw. `ifLong` is said after two seconds.
  [[nodiscard]] const Result& await(UserLink& user, const std::string& ifLong = "") const {
    for (int looks = 1; !isDone(Seconds(0.02)); ++looks) {
      user.heedStop();
      if (looks == 100 && !ifLong.empty()) user.say(ifLong);
    }
    return result_.get();
  }

 private:
  std::shared_future<Result> result_;
};

}  // namespace culehmer
