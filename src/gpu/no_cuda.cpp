// Stands in for cuda/ in a build without the CUDA Toolkit.
#include "gpu/open_device.h"

namespace culehmer::gpu {

std::string toolkitName() { return "the CPU only"; }

std::shared_ptr<Device> openDevice(int /*index*/, const DeviceLimits& /*limits*/) {
  throw Unavailable("this program was built without the CUDA Toolkit; install that and build again");
}

}  // namespace culehmer::gpu
