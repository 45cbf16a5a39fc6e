// Stands in for src/gpu/kernel/intrinsics.cuh when a kernel is compiled for the host.
#pragma once

#include "gpu/kernel/warp.cuh"
#include "tests/engine/host/host_thread.h"

#define DEVICE inline
#define DEVICE_ONCE inline
#define INLINED
#define UNROLL
#define NO_UNROLL
#define ENTRY_POINT(name, Arguments, threads, blocks)                               \
  static void body(const Arguments& arguments);                                     \
  extern "C" void name(culehmer::test::HostThread& thread, const void* arguments) { \
    culehmer::kernels::running = &thread;                                           \
    body(*static_cast<const Arguments*>(arguments));                                \
  }                                                                                 \
  static void body(const Arguments& arguments)

namespace culehmer::kernels {

// CUDA's threadIdx is a global, and so is its stand-in.
inline test::HostThread* running = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

inline void waitAt(test::Barrier barrier) {
  test::HostThread* const self = running;
  self->wait(*self, barrier);
  running = self;
}

inline int threadIndex() { return running->thread; }
inline int blockIndex() { return running->block; }
inline void syncBlock() { waitAt(test::Barrier::kBlock); }
inline void syncWarp() { waitAt(test::Barrier::kWarp); }

template <class T>
T* sharedMemory() {
  return static_cast<T*>(running->shared);
}

inline double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
inline long long bitsOf(double value) { return __builtin_bit_cast(long long, value); }
inline float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
inline int bitsOf(float value) { return __builtin_bit_cast(int, value); }
inline float floatFromBits(int bits) { return __builtin_bit_cast(float, bits); }

inline int largerMagnitude(int a, int b) {
  constexpr int kMagnitude = 0x7fffffff;
  return ((a & kMagnitude) > (b & kMagnitude) ? a : b) & kMagnitude;
}

inline int highHalf(double value) { return static_cast<int>(bitsOf(value) >> 32); }
inline double withHighHalf(double value, int high) {
  return __builtin_bit_cast(double, (bitsOf(value) & 0xffffffff) | static_cast<long long>(high) << 32);
}
inline double timesPowerOfTwo(double value, int power) { return __builtin_ldexp(value, power); }

inline int isBelow(unsigned a, unsigned b) {
  if ((a | b) >> 31 != 0) __builtin_trap();
  return a < b ? 1 : 0;
}

inline int isBelowByClamp(unsigned a, unsigned b) { return isBelow(a, b); }

inline int signExtend(int value, int bits) { return value << (32 - bits) >> (32 - bits); }
inline float timesPowerOfTwo(float value, int power) { return __builtin_ldexpf(value, power); }
inline unsigned lowHalf(unsigned long long value) { return static_cast<unsigned>(value); }
inline unsigned highHalf(unsigned long long value) { return static_cast<unsigned>(value >> 32); }

inline unsigned shiftInto(unsigned high, unsigned low, int bits) {
  return highHalf((static_cast<unsigned long long>(high) << 32 | low) << bits);
}

inline int multiplyAddHighShort(int a, unsigned byte, int c) {
  return (a >> 16) * static_cast<int>(byte) + c;
}

inline unsigned long long multiplyWide(int a, int b) { return static_cast<long long>(a) * b; }

inline unsigned long long multiplyAddWide(int a, int b, unsigned long long c) {
  return static_cast<unsigned long long>(static_cast<long long>(a) * b) + c;
}

inline unsigned long long multiplyAddWide(unsigned a, unsigned b, unsigned long long c) {
  return static_cast<unsigned long long>(a) * b + c;
}

inline unsigned long long sumOverWarp(unsigned value) {
  running->offered = value;
  syncWarp();
  return running->warpTotal;
}

inline void awaitEndOfPreviousKernel() { running->hasAwaitedPrevious = true; }
inline void allowNextKernel() { running->hasAllowedNext = true; }
inline void awaitPreviousKernel() { running->hasAwaitedPrevious = running->hasAllowedNext = true; }

inline void addUnordered(unsigned* at, unsigned amount) { *at += amount; }
inline void addAtomically(unsigned long long* at, unsigned long long amount) { *at += amount; }
inline void pause() {}
inline void idleFor(int /*cycles*/) {}
inline void prefetchInBulk(const void* /*first*/, int /*count*/) {}
inline void prefetchToL2(const void* /*at*/) {}

template <int Count, class T>
void prefetchArguments(const T* /*list*/) {}

inline void raiseTo(int* at, int value, int /*known*/) { *at = value > *at ? value : *at; }

template <class T>
void startCopy(T* shared, const T* global) {
  if (running->copyCount == test::HostThread::kMostCopies) __builtin_trap();
  running->copies[running->copyCount++] = {shared, global, sizeof(T)};
}

inline void awaitCopies() {
  for (int i = 0; i < running->copyCount; ++i)
    __builtin_memcpy(running->copies[i].to, running->copies[i].from, running->copies[i].bytes);
  running->copyCount = 0;
}

template <class T>
T loadConstant(const T* from) {
  return *from;
}

template <class T>
T loadOnce(const T* from) {
  return *from;
}

template <class T>
T loadLatest(const T* from) {
  if (running->memory == nullptr) return *from;
  const auto source = [&] { return static_cast<const T*>(running->memory->sourceOfLoad(*running, from)); };
  T point = *source();
  __builtin_memcpy(&point, source(), sizeof(double));  // its halves may arrive apart
  return point;
}

template <class T>
void storeOnce(T* to, T value, bool /*keep*/) {
  if (running->memory != nullptr) running->memory->beforeStore(*running, to);
  *to = value;
}

template <class T>
void storeLatest(T* to, T value, bool keep) {
  storeOnce(to, value, keep);
}

inline void post(long long* at, long long message) { *at = message; }
inline long long peek(const long long* at) { return *at; }
inline unsigned peek(const unsigned* at) { return *at; }

inline void orderMessages() {
  if (running->memory != nullptr) running->memory->fence(*running);
}

}  // namespace culehmer::kernels
