// Passes for NVIDIA's driver with one Hopper card, but runs nothing. A test hears each call, and gives its
// result.
#include "tests/gpu/mock_driver.h"

#include <cstddef>

namespace {

culehmer::test::DriverHook& hook() {
  static culehmer::test::DriverHook present;
  return present;
}

CUresult heard(const char* call, unsigned launchAttributes = 0) {
  return hook() ? hook()(call, launchAttributes) : CUDA_SUCCESS;
}

int attributeOfCard(CUdevice_attribute which) {
  return which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 9 : 0;
}

}  // namespace

// Each is exported under the symbol that cuda.h gives the name, and declares only the parameters that it
// uses.
#define SYMBOL(name) #name
#define MOCK(name, ...)                                \
  CUresult mock_##name(__VA_ARGS__) asm(SYMBOL(name)); \
  CUresult mock_##name(__VA_ARGS__)
#define HEARD(name)                         \
  CUresult mock_##name() asm(SYMBOL(name)); \
  CUresult mock_##name() { return heard(#name); }

extern "C" {

void setDriverHook(const culehmer::test::DriverHook& next) { hook() = next; }

MOCK(cuGetErrorString, CUresult /*result*/, const char** text) {
  *text = "a mock error";
  return CUDA_SUCCESS;
}

MOCK(cuDriverGetVersion, int* version) {
  *version = CUDA_VERSION / 1000 * 1000 + 90;
  return CUDA_SUCCESS;
}

MOCK(cuDeviceGetCount, int* count) {
  *count = 1;
  return CUDA_SUCCESS;
}

MOCK(cuDeviceGetAttribute, int* value, CUdevice_attribute which) {
  *value = attributeOfCard(which);
  return CUDA_SUCCESS;
}

MOCK(cuMemGetInfo, std::size_t* free, std::size_t* total) {
  *free = *total = std::size_t{1} << 30;
  return CUDA_SUCCESS;
}

MOCK(cuLaunchKernelEx, const CUlaunchConfig* config) { return heard("cuLaunchKernelEx", config->numAttrs); }

// NVRTC asks the driver for its own cache this way, and does without.
MOCK(cuGetExportTable, const void** /*table*/) { return CUDA_ERROR_NOT_FOUND; }

HEARD(cuInit)
HEARD(cuDeviceGet)
HEARD(cuDeviceGetName)
HEARD(cuDeviceGetPCIBusId)
HEARD(cuDeviceGetUuid_v2)
HEARD(cuCtxCreate_v2)
HEARD(cuCtxDestroy)
HEARD(cuCtxSetCurrent)
HEARD(cuMemAlloc)
HEARD(cuMemFree)
HEARD(cuMemAllocHost)
HEARD(cuMemFreeHost)
HEARD(cuMemsetD8Async)
HEARD(cuMemcpyAsync)
HEARD(cuStreamCreate)
HEARD(cuStreamDestroy)
HEARD(cuStreamQuery)
HEARD(cuStreamSynchronize)
HEARD(cuEventCreate)
HEARD(cuEventDestroy)
HEARD(cuEventRecord)
HEARD(cuEventQuery)
HEARD(cuEventSynchronize)
HEARD(cuModuleLoadData)
HEARD(cuModuleUnload)
HEARD(cuModuleGetFunction)
HEARD(cuFuncSetAttribute)
HEARD(cuStreamBeginCapture)
HEARD(cuStreamEndCapture)
HEARD(cuGraphDestroy)
HEARD(cuGraphGetNodes)
HEARD(cuGraphInstantiateWithFlags)
HEARD(cuGraphUpload)
HEARD(cuGraphLaunch)
HEARD(cuGraphExecDestroy)
}
