#include "gpu/cuda/driver.h"

#include <array>
#include <utility>

#include "common/hashes.h"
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

// As nvidia-smi writes it.
std::string uuidText(const CUuuid& uuid) {
  const std::string hex = inHex({&uuid.bytes[0], sizeof uuid.bytes});
  return fmt::format("GPU-{}-{}-{}-{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 4),
                     hex.substr(16, 4), hex.substr(20));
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

std::vector<CardIdentity> Driver::cards() const {
  int count = 0;
  countDevices(&count);
  std::vector<CardIdentity> cards;
  for (int index = 0; index < count; ++index) {
    CUdevice device = 0;
    getDevice(&device, index);
    // A card that has failed may not answer, and must not hide the others.
    std::array<char, 32> address{};
    getPciAddress.unchecked(address.data(), static_cast<int>(address.size()), device);
    CUuuid uuid{};
    getUuid.unchecked(&uuid, device);
    cards.push_back({address.data(), uuidText(uuid)});
  }
  return cards;
}

// By what cuda.h says of each. Only those that are listed leave the process fit for more work.
void Driver::check(CUresult result, const char* call) const {
  if (result == CUDA_SUCCESS) return;
  const std::string cause = fmt::format("{} failed: {}", call, describe(result));
  switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY:
    case CUDA_ERROR_DEVICE_UNAVAILABLE:
    case CUDA_ERROR_MPS_SERVER_NOT_READY:
    case CUDA_ERROR_MPS_MAX_CLIENTS_REACHED:
    case CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED: throw CardBusy(cause);
    case CUDA_ERROR_INVALID_VALUE:
    case CUDA_ERROR_INVALID_IMAGE:
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_INVALID_PTX:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    case CUDA_ERROR_JIT_COMPILER_NOT_FOUND:
    case CUDA_ERROR_JIT_COMPILATION_DISABLED:
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
    case CUDA_ERROR_INVALID_CLUSTER_SIZE: throw PlanRefused(cause);
    default: throw CardLost(cause);
  }
}

const char* Driver::describe(CUresult result) const {
  const char* text = nullptr;
  return describe_(result, &text) == CUDA_SUCCESS ? text : "unknown error";
}

}  // namespace culehmer::gpu
