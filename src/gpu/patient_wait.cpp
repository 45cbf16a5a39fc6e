#include "gpu/patient_wait.h"

#include <future>
#include <thread>
#include <utility>

namespace culehmer::gpu {

bool endsWithin(std::chrono::milliseconds limit, std::function<void()> call) {
  // The clock runs on while a process is suspended, but however long that is, it uses up only one slice.
  constexpr int kSlices = 20;
  std::packaged_task<void()> task(std::move(call));
  std::future<void> end = task.get_future();
  std::thread thread(std::move(task));
  for (int slice = 0; slice < kSlices; ++slice) {
    if (end.wait_for(limit / kSlices) != std::future_status::ready) continue;
    thread.join();
    end.get();
    return true;
  }
  thread.detach();
  return false;
}

}  // namespace culehmer::gpu
