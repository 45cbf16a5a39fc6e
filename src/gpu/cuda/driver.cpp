#include "gpu/cuda/driver.h"

#include <utility>

#include "platform/locations.h"

namespace culehmer::gpu {
namespace {

platform::SharedLibrary loadDriver() {
  auto library = platform::SharedLibrary::load(platform::cudaDriverFileName());
  if (!library) {
    throw Unavailable(
        fmt::format("NVIDIA's driver is not installed (no {})", platform::cudaDriverFileName()));
  }
  return std::move(*library);
}

}  // namespace

Driver::Driver() : library_(loadDriver()) {
  if (const CUresult result = init.unchecked(0); result != CUDA_SUCCESS) {
    throw Unavailable(fmt::format("NVIDIA's driver does not start: {}", describe(result)));
  }
  if (majorVersion() < kOldestCudaMajor) {
    throw Unavailable(fmt::format("NVIDIA's driver is for CUDA {}; update it to one for CUDA {} or later",
                                  majorVersion(), kOldestCudaMajor));
  }
}

int Driver::version() const {
  int version = 0;
  getVersion(&version);
  return version;
}

void Driver::check(CUresult result, const char* call) const {
  if (result != CUDA_SUCCESS) throw DeviceError(fmt::format("{} failed: {}", call, describe(result)));
}

const char* Driver::describe(CUresult result) const {
  const char* text = nullptr;
  return describe_(result, &text) == CUDA_SUCCESS ? text : "unknown error";
}

}  // namespace culehmer::gpu
