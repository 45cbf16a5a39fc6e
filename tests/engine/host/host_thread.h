// What a kernel that was compiled for the host sees of the thread that runs it.
#pragma once

namespace culehmer::test {

enum class Barrier : unsigned char { kWarp, kBlock };

struct HostThread;

// Sees a kernel's loads and stores of points.
class PointMemory {
 public:
  PointMemory() = default;
  PointMemory(const PointMemory&) = delete;
  PointMemory& operator=(const PointMemory&) = delete;
  virtual ~PointMemory() = default;

  virtual void beforeStore(const HostThread& thread, const void* at) = 0;
  virtual void fence(const HostThread& thread) = 0;
  virtual const void* sourceOfLoad(const HostThread& thread, const void* at) = 0;
};

struct HostThread {
  int thread = 0;
  int block = 0;
  void* shared = nullptr;
  void (*wait)(HostThread&, Barrier) = nullptr;

  PointMemory* memory = nullptr;  // if a test wants one
  bool hasAwaitedPrevious = false;
  bool hasAllowedNext = false;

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
