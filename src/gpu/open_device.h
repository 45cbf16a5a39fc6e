// The way to a real card.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "common/errors.h"
#include "gpu/device.h"

namespace culehmer::gpu {

// The card, its driver or a library is not there. The message gives the cause and the remedy.
class Unavailable : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

// Makes a card pass for a lesser one, to try the paths that such cards take. A zero sets no limit.
struct DeviceLimits {
  int capability = 0;
  std::size_t sharedBytesPerBlock = 0;
  unsigned multiprocessors = 0;  // the driver may round it up
  bool plainLaunches = false;    // one kernel after another, with no graphs, overlap or clusters
};

// What this program was built for, such as "CUDA 12.9".
std::string toolkitName();

// The version and the file of the NVRTC that is found with no card to suit, or else why there is none.
std::string describeCompiler();

// Both see only what CUDA_VISIBLE_DEVICES leaves, and throw Unavailable. A card that is there may be busy or
// lost instead. card_name.h says what `card` may be.
std::size_t countCards();
std::shared_ptr<Device> openDevice(std::string_view card, const DeviceLimits& limits = {});

}  // namespace culehmer::gpu
