// As much of NVML as is asked about. Each of its cards is known by a UUID that says how it behaves.
#include <chrono>
#include <cstdint>
#include <string_view>
#include <thread>

namespace {

constexpr int kNotSupported = 3;
constexpr int kNotFound = 6;

}  // namespace

extern "C" {

int nvmlInit_v2() { return 0; }

int nvmlDeviceGetHandleByUUID(const char* uuid, const void** card) {
  for (const char* const known : {"GPU-sound", "GPU-old", "GPU-hung"}) {
    *card = known;
    if (std::string_view(uuid) == known) return 0;
  }
  return kNotFound;
}

int nvmlDeviceGetTemperature(const char* card, int sensor, unsigned* celsius) {
  if (std::string_view(card) == "GPU-hung") std::this_thread::sleep_for(std::chrono::hours(1));
  *celsius = 64;
  return sensor == 0 ? 0 : kNotSupported;
}

int nvmlDeviceGetClockInfo(const char* /*card*/, int clock, unsigned* megahertz) {
  *megahertz = clock == 1 ? 1755 : 2619;
  return 0;
}

int nvmlDeviceGetPowerUsage(const char* /*card*/, unsigned* milliwatts) {
  *milliwatts = 600'500;
  return 0;
}

int nvmlDeviceGetTotalEnergyConsumption(const char* card, std::uint64_t* millijoules) {
  *millijoules = 5'000'000'000'000;
  return std::string_view(card) == "GPU-old" ? kNotSupported : 0;
}
}
