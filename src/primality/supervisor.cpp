#include "primality/supervisor.h"

#include <thread>

namespace culehmer {

bool Supervisor::sleep(Seconds time) {
  const auto end = Clock::now() + time;
  while (Clock::now() < end && !stopRequested()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  return !stopRequested();
}

}  // namespace culehmer
