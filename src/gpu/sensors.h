// A card's temperature, clock and power, from NVML, which comes with NVIDIA's driver.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "gpu/watchdog.h"
#include "platform/locations.h"

namespace culehmer::gpu {

// Each is missing where the card or its driver does not give it.
struct Readings {
  std::optional<unsigned> celsius{};
  std::optional<unsigned> megahertz{};
  std::optional<double> watts{};
};

// Nothing here fails or hangs: without the library, or while it does not answer, there are just no readings.
// Any thread may read.
class Sensors {
 public:
  // NVML numbers the cards in its own way, so one is named by its UUID. It is loaded at the first reading.
  explicit Sensors(std::string uuid, std::string library = platform::nvmlFileName());

  [[nodiscard]] Readings read();

  // Since the driver was loaded. Cards before Volta do not count them.
  [[nodiscard]] std::optional<double> joules();

 private:
  class Nvml;

  template <class Answer>
  Answer askPatiently(Answer (Nvml::*question)());

  std::mutex mutex_;
  std::shared_ptr<Nvml> nvml_;  // shared with a call that has not come back
  Watchdog watchdog_;
};

}  // namespace culehmer::gpu
