// What a kernel that was compiled for the host sees of the thread that runs it.
#pragma once

namespace culehmer::test {

enum class Barrier : unsigned char { kWarp, kBlock };

struct HostThread {
  int thread = 0;
  int block = 0;
  void* shared = nullptr;
  void (*wait)(HostThread&, Barrier) = nullptr;

  // Copies into shared memory are put off until they are awaited, so that a missing wait shows.
  static constexpr int kMostCopies = 16;
  struct Copy {
    void* to;
    const void* from;
  } copies[kMostCopies]{};
  int copyCount = 0;
};

using HostKernel = void(HostThread& thread, const void* arguments);

}  // namespace culehmer::test
