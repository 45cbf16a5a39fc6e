// The functions that we use of NVIDIA's driver, each wrapped so that a failure throws.
#pragma once

#include <cuda.h>

#include <vector>

#include "gpu/card_name.h"
#include "gpu/cuda/library.h"

namespace culehmer::gpu {

class Driver {
  platform::SharedLibrary library_;
  decltype(&cuGetErrorString) describe_ = CULEHMER_IMPORT(library_, cuGetErrorString);

 public:
  // Throws Unavailable where there is no driver, it is too old, or it sees no card.
  Driver();
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver() = default;

  template <class Function>
  struct Call {
    const Driver* driver;
    Function* unchecked;  // for destructors, which have no one to tell
    const char* name;

    template <class... Arguments>
    void operator()(Arguments... arguments) const {
      driver->check(unchecked(arguments...), name);
    }
  };

  template <class Function>
  [[nodiscard]] Call<Function> late(const char* name) const {
    return {this, require<Function>(library_, name), name};
  }

  // 13000 for CUDA 13.0.
  [[nodiscard]] int version() const;
  [[nodiscard]] int majorVersion() const { return version() / 1000; }

  // In the order of their indices.
  [[nodiscard]] std::vector<CardIdentity> cards() const;

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is being declared
#define CULEHMER_CALL(member, name) \
  Call<decltype(name)> member { this, CULEHMER_IMPORT(library_, name), #name }
  CULEHMER_CALL(init, cuInit);
  CULEHMER_CALL(getVersion, cuDriverGetVersion);
  CULEHMER_CALL(countDevices, cuDeviceGetCount);
  CULEHMER_CALL(getDevice, cuDeviceGet);
  CULEHMER_CALL(getName, cuDeviceGetName);
  CULEHMER_CALL(getPciAddress, cuDeviceGetPCIBusId);
  // By its full name, since CUDA 12's header gives the short one to a version that knows nothing of MIG.
  Call<decltype(cuDeviceGetUuid)> getUuid = late<decltype(cuDeviceGetUuid)>("cuDeviceGetUuid_v2");
  CULEHMER_CALL(getAttribute, cuDeviceGetAttribute);
  // By its full name, since CUDA 13's header has only a later version, which older drivers lack.
  using CreateContext = CUresult(CUcontext*, unsigned, CUdevice);
  Call<CreateContext> createContext = late<CreateContext>("cuCtxCreate_v2");
  CULEHMER_CALL(destroyContext, cuCtxDestroy);
  CULEHMER_CALL(setContext, cuCtxSetCurrent);
  CULEHMER_CALL(getMemoryInfo, cuMemGetInfo);
  CULEHMER_CALL(allocate, cuMemAlloc);
  CULEHMER_CALL(free, cuMemFree);
  CULEHMER_CALL(allocateHost, cuMemAllocHost);
  CULEHMER_CALL(freeHost, cuMemFreeHost);
  CULEHMER_CALL(fill, cuMemsetD8Async);
  CULEHMER_CALL(copy, cuMemcpyAsync);
  CULEHMER_CALL(createStream, cuStreamCreate);
  CULEHMER_CALL(destroyStream, cuStreamDestroy);
  CULEHMER_CALL(queryStream, cuStreamQuery);
  CULEHMER_CALL(awaitStream, cuStreamSynchronize);
  CULEHMER_CALL(createEvent, cuEventCreate);
  CULEHMER_CALL(destroyEvent, cuEventDestroy);
  CULEHMER_CALL(recordEvent, cuEventRecord);
  CULEHMER_CALL(queryEvent, cuEventQuery);
  CULEHMER_CALL(awaitEvent, cuEventSynchronize);
  CULEHMER_CALL(loadModule, cuModuleLoadData);
  CULEHMER_CALL(unloadModule, cuModuleUnload);
  CULEHMER_CALL(getFunction, cuModuleGetFunction);
  CULEHMER_CALL(setFunctionAttribute, cuFuncSetAttribute);
  CULEHMER_CALL(launch, cuLaunchKernelEx);
  CULEHMER_CALL(beginCapture, cuStreamBeginCapture);
  CULEHMER_CALL(endCapture, cuStreamEndCapture);
  CULEHMER_CALL(destroyGraph, cuGraphDestroy);
  CULEHMER_CALL(listGraphNodes, cuGraphGetNodes);
  CULEHMER_CALL(instantiateGraph, cuGraphInstantiateWithFlags);
  CULEHMER_CALL(uploadGraph, cuGraphUpload);
  CULEHMER_CALL(launchGraph, cuGraphLaunch);
  CULEHMER_CALL(destroyGraphInstance, cuGraphExecDestroy);
#undef CULEHMER_CALL
  // NOLINTEND(bugprone-macro-parentheses)

 private:
  void check(CUresult result, const char* call) const;
  [[nodiscard]] const char* describe(CUresult result) const;
};

}  // namespace culehmer::gpu
