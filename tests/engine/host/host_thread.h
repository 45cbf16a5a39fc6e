// What a kernel that was compiled for the host sees of the thread that runs it.
#pragma once

namespace culehmer::test {

enum class Barrier : unsigned char { kWarp, kBlock };

struct HostThread {
  int thread = 0;
  int block = 0;
  void* shared = nullptr;
  void (*wait)(HostThread&, Barrier) = nullptr;

  // A barrier adds up what the threads of a warp have offered.
  unsigned offered = 0;
  unsigned long long warpTotal = 0;

  // Copies into shared memory are put off until they are awaited, so that a missing wait shows.
  static constexpr int kMostCopies = 32;
  struct Copy {
    void* to;
    const void* from;
    unsigned bytes;
  } copies[kMostCopies]{};
  int copyCount = 0;
};

using HostKernel = void(HostThread& thread, const void* arguments);

}  // namespace culehmer::test
