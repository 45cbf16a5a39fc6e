// Picks the engine and the length for an exponent, from what the user asked for and what the card can do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cufftbench/choice/catalog.h"
#include "cufftbench/choice/engine_kind.h"
#include "engine/engine.h"
#include "gpu/open_device.h"

namespace culehmer {

struct EngineRequest {
  EngineKind kind = EngineKind::kAuto;
  std::uint64_t length = 0;           // in words; 0 leaves the choice to the program
  std::optional<std::string> device;  // the card that the user named, if any

  [[nodiscard]] std::string card() const { return device.value_or("0"); }
};

// Where cards and their tuning files are found. Tests have their own.
struct CardAccess {
  std::function<std::shared_ptr<gpu::Device>(std::string_view)> openDevice = [](std::string_view card) {
    return gpu::openDevice(card);
  };
  std::filesystem::path tuningFolder;  // empty for the current folder
};

class EngineChooser final : public EngineSource {
 public:
  // Takes one line for the user, such as that a forced length was raised.
  using Notify = std::function<void(const std::string&)>;

  // Throws InputError for a length that the engine does not have, or a card that is not there.
  EngineChooser(EngineRequest request, Notify notify, CardAccess access = {});

  // Throws InputError where the request cannot serve this exponent.
  std::unique_ptr<Engine> open(std::uint64_t exponent, const LengthFloor& floor, Workload workload) override;
  std::unique_ptr<Engine> openOther(std::uint64_t exponent, std::string_view first) override;

 private:
  // Opens the card if need be, and again after it has failed. Null where there has never been one.
  const Catalog* readyCatalog();

  std::unique_ptr<Engine> openWithoutCard(std::uint64_t exponent);
  std::optional<Method> choose(const Catalog& catalog, std::uint64_t exponent, std::uint64_t longerThan);
  [[nodiscard]] std::optional<Rating> forcedRating(const Catalog& catalog) const;
  Method raceCudaLucasLength(const Catalog& catalog, const Method& ours, std::uint64_t exponent);
  void checkMemory(const Method& method, std::uint64_t exponent, Workload workload);

  EngineRequest request_;
  Notify notify_;
  CardAccess access_;
  std::shared_ptr<gpu::Device> device_;
  std::optional<Catalog> catalog_;
  std::vector<std::uint64_t> cudaLucasLengths_;
  std::string whyNoCard_;
  bool saidWhyNoCard_ = false;
};

}  // namespace culehmer
