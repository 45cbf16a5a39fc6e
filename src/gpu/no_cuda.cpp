// Stands in for cuda/ in a build without the CUDA Toolkit.
#include "gpu/open_device.h"

namespace culehmer::gpu {
namespace {

[[noreturn]] void refuse() {
  throw Unavailable(
      "this program was built without the CUDA Toolkit; 'make run' fetches it and builds again");
}

}  // namespace

std::string toolkitName() { return "the CPU only"; }

std::string describeCompiler() { return "none"; }

std::size_t countCards() { refuse(); }

std::shared_ptr<Device> openDevice(std::string_view /*card*/, const DeviceLimits& /*limits*/) { refuse(); }

}  // namespace culehmer::gpu
