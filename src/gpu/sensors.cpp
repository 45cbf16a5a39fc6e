// Not every CUDA Toolkit has nvml.h, so the few signatures that we need follow from the calls below.
#include "gpu/sensors.h"

#include <atomic>
#include <cstdint>
#include <utility>

#include "platform/shared_library.h"

namespace culehmer::gpu {
namespace {

constexpr int kNvmlSuccess = 0;
constexpr int kChipSensor = 0;           // NVML_TEMPERATURE_GPU
constexpr int kMultiprocessorClock = 1;  // NVML_CLOCK_SM

// A card that has hung can hang NVML too, and that must not keep the test from a new process.
constexpr std::chrono::seconds kLongestReading{2};

template <class Value>
std::optional<double> fromThousandths(std::optional<Value> thousandths) {
  if (!thousandths) return std::nullopt;
  return static_cast<double>(*thousandths) / 1000;
}

}  // namespace

// It is never shut down, since that may hang as well. It takes none of the card's memory.
class Sensors::Nvml {
 public:
  Nvml(std::string uuid, std::string file) : uuid_(std::move(uuid)), file_(std::move(file)) {}

  Readings readings() {
    return {.celsius = ask<unsigned>("nvmlDeviceGetTemperature", kChipSensor),
            .megahertz = ask<unsigned>("nvmlDeviceGetClockInfo", kMultiprocessorClock),
            .watts = fromThousandths(ask<unsigned>("nvmlDeviceGetPowerUsage"))};
  }

  std::optional<double> joules() {
    return fromThousandths(ask<std::uint64_t>("nvmlDeviceGetTotalEnergyConsumption"));
  }

  std::atomic<bool> isBusy = false;

 private:
  template <class... Arguments>
  bool call(const char* function, Arguments... arguments) const {
    auto* const found = library_ ? library_->find<int(Arguments...)>(function) : nullptr;
    return found != nullptr && found(arguments...) == kNvmlSuccess;
  }

  bool findCard() {
    library_ = platform::SharedLibrary::load(file_);
    return call("nvmlInit_v2") && call("nvmlDeviceGetHandleByUUID", uuid_.c_str(), &card_);
  }

  template <class Value, class... Arguments>
  std::optional<Value> ask(const char* function, Arguments... arguments) {
    if (!hasCard_.has_value()) hasCard_ = findCard();
    Value value{};
    if (!*hasCard_ || !call(function, card_, arguments..., &value)) return std::nullopt;
    return value;
  }

  std::string uuid_;
  std::string file_;
  std::optional<platform::SharedLibrary> library_;
  std::optional<bool> hasCard_;
  void* card_ = nullptr;
};

Sensors::Sensors(std::string uuid, std::string library)
    : nvml_(std::make_shared<Nvml>(std::move(uuid), std::move(library))) {}

template <class Answer>
Answer Sensors::askPatiently(Answer (Nvml::*question)()) {
  const std::scoped_lock lock(mutex_);
  if (nvml_->isBusy.exchange(true)) return {};
  const auto answer = std::make_shared<Answer>();
  const auto ask = [nvml = nvml_, question, answer] {
    *answer = (*nvml.*question)();
    nvml->isBusy = false;
  };
  return watchdog_.endsWithin(kLongestReading, ask) ? *answer : Answer();
}

Readings Sensors::read() { return askPatiently(&Nvml::readings); }

std::optional<double> Sensors::joules() { return askPatiently(&Nvml::joules); }

}  // namespace culehmer::gpu
