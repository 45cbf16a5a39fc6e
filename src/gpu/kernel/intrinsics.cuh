// With bit_intrinsics.cuh, all that kernels use of CUDA. The rest of their source is plain C++, which the
// tests run on the host with a stand-in for this file. An instruction that older cards lack has a plain path
// beside it.
#pragma once

#define DEVICE __device__ __forceinline__
// Simplified on its own before it is inlined, which halves the time that a kernel with many calls takes to
// compile.
#define DEVICE_ONCE __device__ inline
#define INLINED __attribute__((always_inline))  // for a lambda that is too large to be inlined unasked
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#if __CUDA_ARCH__ >= 700
#define GRID_CONSTANT __grid_constant__
#else
#define GRID_CONSTANT
#endif
#define ENTRY_POINT(name, Arguments, threads, blocks) \
  extern "C" __global__ __launch_bounds__(threads, blocks) void name(const GRID_CONSTANT Arguments arguments)

#include "gpu/kernel/bit_intrinsics.cuh"
#include "gpu/kernel/warp.cuh"

namespace culehmer::kernels {

inline constexpr unsigned kAllLanes = ~0U;

// The mask changes nothing, but tells the compiler that a division needs no care for the sign.
DEVICE int threadIndex() { return static_cast<int>(threadIdx.x & 0x3ff); }
DEVICE int blockIndex() { return static_cast<int>(blockIdx.x); }

DEVICE void syncBlock() { __syncthreads(); }
DEVICE void syncWarp() { __syncwarp(); }

template <class T>
DEVICE T* sharedMemory() {
  extern __shared__ __align__(16) char bytes[];
  return reinterpret_cast<T*>(bytes);
}

// A kernel may be started before the one ahead of it has ended, which hides the cost of its launch. It must
// wait for that end before it relies on anything that another kernel writes.
DEVICE void awaitEndOfPreviousKernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// The next kernel may start once each block has ended, or has a thread that has come here.
DEVICE void allowNextKernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// In this order, no more than two kernels overlap.
DEVICE void awaitPreviousKernel() {
  awaitEndOfPreviousKernel();
  allowNextKernel();
}

// *at ← the largest of itself and every thread's value. All threads of a warp call it together. `known` is
// any earlier value of *at: warps that stay below it leave the memory alone, where they would queue up.
DEVICE void raiseTo(int* at, int value, int known) {
#if __CUDA_ARCH__ >= 800
  value = __reduce_max_sync(kAllLanes, value);
#else
  for (int lane = 16; lane > 0; lane /= 2) value = max(value, __shfl_xor_sync(kAllLanes, value, lane));
#endif
  if (threadIndex() % kWarp == 0 && value > known) atomicMax(at, value);
}

// All threads of a warp call it together, and all get the sum.
DEVICE unsigned long long sumOverWarp(unsigned value) {
#if __CUDA_ARCH__ >= 800
  const unsigned high = __reduce_add_sync(kAllLanes, value >> 16);
  return (static_cast<unsigned long long>(high) << 16) + __reduce_add_sync(kAllLanes, value & 0xffff);
#else
  unsigned long long sum = value;
  for (int lane = 16; lane > 0; lane /= 2) sum += __shfl_xor_sync(kAllLanes, sum, lane);
  return sum;
#endif
}

DEVICE void addAtomically(unsigned long long* at, unsigned long long amount) { atomicAdd(at, amount); }

// It may overtake the thread's earlier stores, and the thread does not wait for it.
DEVICE void addUnordered(unsigned* at, unsigned amount) {
  asm volatile("red.global.add.u32 [%0], %1;" ::"l"(at), "r"(amount) : "memory");
}

DEVICE void pause() {
#if __CUDA_ARCH__ >= 700
  __nanosleep(100);
#endif
}

// It does not pause, since the shortest pause is some hundred cycles too coarse. A block that is preempted or
// moved can find the clock anywhere, so any jump, forward or back, ends the wait.
DEVICE void idleFor(int cycles) {
  const auto start = static_cast<unsigned>(clock());
  while (static_cast<unsigned>(clock()) - start < static_cast<unsigned>(cycles)) continue;
}

// Starts a copy of 8 or 16 bytes into shared memory. The same thread's awaitCopies ends it.
template <class T>
DEVICE void startCopy(T* shared, const T* global) {
#if __CUDA_ARCH__ >= 800
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(address), "l"(global), "n"(sizeof(T))
               : "memory");
#else
  *shared = *global;
#endif
}

DEVICE void awaitCopies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

template <class To, class From>
DEVICE To bitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

// 8 or 16 bytes from a table that no kernel writes.
template <class T>
DEVICE T loadConstant(const T* from) {
  if constexpr (sizeof(T) == sizeof(uint2)) {
    uint2 bits;
    asm volatile("ld.global.nc.v2.b32 {%0, %1}, [%2];" : "=r"(bits.x), "=r"(bits.y) : "l"(from));
    return bitCast<T>(bits);
  } else {
    ulonglong2 bits;
    asm volatile("ld.global.nc.v2.b64 {%0, %1}, [%2];" : "=l"(bits.x), "=l"(bits.y) : "l"(from));
    return bitCast<T>(bits);
  }
}

// Loads and stores of data that a kernel touches once. Left to itself, a cache that is smaller than the data
// drops every line just before its next use. So the caller chooses the lines to keep, and the rest go first.
#if __CUDA_ARCH__ >= 800

DEVICE unsigned long long cachePolicy(bool keep) {
  unsigned long long kept, dropped;
  asm("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(kept));
  asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(dropped));
  return keep ? kept : dropped;
}

// A miss fetches the whole line, since a neighbouring block is about to need the rest.
template <class Point>
DEVICE Point loadOnce(const Point* from) {
  ulonglong2 bits;
  asm volatile("ld.global.L1::no_allocate.L2::cache_hint.L2::128B.v2.b64 {%0, %1}, [%2], %3;"
               : "=l"(bits.x), "=l"(bits.y)
               : "l"(from), "l"(cachePolicy(false)));
  return bitCast<Point>(bits);
}

// Likewise, for a point that a running kernel may be storing. No copy in the L1 cache can stand in for it.
template <class Point>
DEVICE Point loadLatest(const Point* from) {
  ulonglong2 bits;
  asm volatile("ld.relaxed.gpu.global.L1::no_allocate.L2::cache_hint.L2::128B.v2.b64 {%0, %1}, [%2], %3;"
               : "=l"(bits.x), "=l"(bits.y)
               : "l"(from), "l"(cachePolicy(false)));
  return bitCast<Point>(bits);
}

template <class Point>
DEVICE void storeOnce(Point* to, Point value, bool keep) {
  const auto bits = bitCast<ulonglong2>(value);
  asm volatile("st.global.L1::no_allocate.L2::cache_hint.v2.b64 [%0], {%1, %2}, %3;" ::"l"(to), "l"(bits.x),
               "l"(bits.y), "l"(cachePolicy(keep)));
}

// For a point that a running kernel may load with loadLatest. Against a plain store, that would be a data
// race.
template <class Point>
DEVICE void storeLatest(Point* to, Point value, bool keep) {
  const auto bits = bitCast<ulonglong2>(value);
  asm volatile("st.relaxed.gpu.global.L1::no_allocate.L2::cache_hint.v2.b64 [%0], {%1, %2}, %3;" ::"l"(to),
               "l"(bits.x), "l"(bits.y), "l"(cachePolicy(keep)));
}

#else

template <class Point>
DEVICE Point loadOnce(const Point* from) {
  return *from;
}

template <class Point>
DEVICE Point loadLatest(const Point* from) {
  return *from;
}

template <class Point>
DEVICE void storeOnce(Point* to, Point value, bool /*keep*/) {
  *to = value;
}

template <class Point>
DEVICE void storeLatest(Point* to, Point value, bool /*keep*/) {
  *to = value;
}

#endif

// Asks the L2 cache for the kCacheLine bytes round this address.
DEVICE void prefetchToL2(const void* at) { asm volatile("prefetch.global.L2 [%0];" ::"l"(at)); }

// Likewise for so many points, at the price of one instruction. It does nothing before Hopper.
template <class Point>
DEVICE void prefetchInBulk([[maybe_unused]] const Point* first, [[maybe_unused]] int count) {
#if __CUDA_ARCH__ >= 900
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(first),
               "r"(count * static_cast<int>(sizeof(Point))));
#endif
}

// Brings so many entries of a list in the kernel's arguments into the constant cache. That is free only while
// the kernel ahead is still running, so it does nothing before Hopper.
template <int Count, class T>
DEVICE void prefetchArguments([[maybe_unused]] const T* list) {
#if __CUDA_ARCH__ >= 900
  constexpr int kIntsInLine = 16;
  constexpr int kInts = Count * sizeof(T) / sizeof(int);
  const auto* const ints = reinterpret_cast<const int*>(list);
  int mixed = ints[kInts - 1];
  UNROLL for (int i = 0; i < kInts - 1; i += kIntsInLine) mixed ^= ints[i];
  if (mixed == -1) pause();  // a harmless use, without which the loads would be dropped
#endif
}

// Messages between blocks that are running. Each is read whole, from the cache that all blocks share, and
// asks to stay there.
DEVICE void post(long long* at, long long message) {
#if __CUDA_ARCH__ >= 800
  asm volatile("st.relaxed.gpu.global.L2::cache_hint.b64 [%0], %1, %2;" ::"l"(at), "l"(message),
               "l"(cachePolicy(true)));
#elif __CUDA_ARCH__ >= 700
  asm volatile("st.relaxed.gpu.global.b64 [%0], %1;" ::"l"(at), "l"(message));
#else
  *static_cast<volatile long long*>(at) = message;
#endif
}

DEVICE long long peek(const long long* at) {
#if __CUDA_ARCH__ >= 700
  long long message;
  asm volatile("ld.relaxed.gpu.global.b64 %0, [%1];" : "=l"(message) : "l"(at));
  return message;
#else
  return *static_cast<const volatile long long*>(at);
#endif
}

DEVICE unsigned peek(const unsigned* at) {
#if __CUDA_ARCH__ >= 700
  unsigned count;
  asm volatile("ld.relaxed.gpu.global.b32 %0, [%1];" : "=r"(count) : "l"(at));
  return count;
#else
  return *static_cast<const volatile unsigned*>(at);
#endif
}

// Called between two posts and between the two peeks, it lets whoever sees the later message see the earlier.
DEVICE void orderMessages() { __threadfence(); }

}  // namespace culehmer::kernels
