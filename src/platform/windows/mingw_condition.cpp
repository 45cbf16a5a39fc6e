// Replaces the condition variables of MinGW's winpthreads, in which a broadcast can block for ever while
// another thread waits. The linker sends the C++ library's calls here. The variable is a counter of its
// notifications: one that comes between the unlock and the wait changes the counter, so it is not lost.
#include <pthread.h>
#include <windows.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>

namespace {

// False if the time ran out. A caller must expect to be woken for nothing.
bool waitFor(pthread_cond_t* counter, pthread_mutex_t* mutex, DWORD milliseconds) {
  pthread_cond_t seen = std::atomic_ref(*counter).load();
  pthread_mutex_unlock(mutex);
  const bool woken = WaitOnAddress(counter, &seen, sizeof seen, milliseconds) != FALSE;
  pthread_mutex_lock(mutex);
  return woken;
}

}  // namespace

extern "C" {

int __wrap_pthread_cond_init(pthread_cond_t* counter, const pthread_condattr_t* /*attributes*/) {
  *counter = 0;
  return 0;
}

int __wrap_pthread_cond_destroy(pthread_cond_t* /*counter*/) { return 0; }

int __wrap_pthread_cond_broadcast(pthread_cond_t* counter) {
  std::atomic_ref(*counter).fetch_add(1);
  WakeByAddressAll(counter);
  return 0;
}

int __wrap_pthread_cond_signal(pthread_cond_t* counter) { return __wrap_pthread_cond_broadcast(counter); }

int __wrap_pthread_cond_wait(pthread_cond_t* counter, pthread_mutex_t* mutex) {
  waitFor(counter, mutex, INFINITE);
  return 0;
}

int __wrap_pthread_cond_timedwait(pthread_cond_t* counter, pthread_mutex_t* mutex, const timespec* deadline) {
  using namespace std::chrono;
  const auto left =
      seconds(deadline->tv_sec) + nanoseconds(deadline->tv_nsec) - system_clock::now().time_since_epoch();
  const auto wait = std::clamp<long long>(ceil<milliseconds>(left).count(), 0, INFINITE - 1);
  return waitFor(counter, mutex, static_cast<DWORD>(wait)) ? 0 : ETIMEDOUT;
}

}  // extern "C"
