// A limit on the time of calls that have none of their own, as the driver's waits have not.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace culehmer::gpu {

// A call that hangs cannot be broken off, so a helper thread makes it while the caller watches the clock. The
// helpers are kept, since a new thread can cost more than a short wait. Any thread may use it.
class Watchdog {
 public:
  Watchdog() = default;
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  // Passes on what `call` throws. After `limit` it returns false and leaves the helper behind, so `call` must
  // own all that it uses. Time for which the process is suspended does not count.
  [[nodiscard]] bool endsWithin(std::chrono::milliseconds limit, std::function<void()> call);

 private:
  struct Helper;

  std::shared_ptr<Helper> takeHelper();

  std::mutex mutex_;
  std::vector<std::shared_ptr<Helper>> idle_;  // at most as many as have ever waited at once
};

}  // namespace culehmer::gpu
