// What is known of one card's speed: the built-in ratings, the folder's tuning files, and what is timed here.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "cufftbench/choice/catalog.h"
#include "cufftbench/choice/tuning_file.h"
#include "work/locks.h"

namespace culehmer {

// Any thread may use it.
class CardTuning {
 public:
  // Reads the files, and tells `notify` of any that are bad. An empty `folder` is the current one.
  CardTuning(std::shared_ptr<gpu::Device> device, Families families, const std::filesystem::path& folder,
             const Warn& notify);

  [[nodiscard]] std::shared_ptr<const Catalog> catalog();

  // The catalog's best, but not on a cuFFT that is not installed, where another family will do.
  [[nodiscard]] std::optional<EngineChoice> best(std::uint64_t exponent, const Families& among,
                                                 const LengthFloor& floor = {});

  // Times the likely choices for a test, where the built-in times leave a doubt and that has not been
  // done. Before a long test it then searches for the winner's best plan. It adds both to the tuning file.
  // Nothing else should be running on the card.
  void raceFor(std::uint64_t exponent, const Families& among, const Warn& notify, const LockWait& wait);

 private:
  struct Unsearched {
    Rating builtIn;
    std::chrono::duration<double> time;  // that the test can spare
  };

  std::vector<Rating> raceLengths(std::uint64_t exponent, const Families& among, const Warn& notify,
                                  const LockWait& wait);
  std::vector<Rating> searchLength(std::uint64_t exponent, const Families& among, const Warn& notify,
                                   const LockWait& wait);
  std::optional<Unsearched> unsearched(std::uint64_t exponent, const Families& among);
  std::vector<EngineChoice> contenders(std::uint64_t exponent, const Families& among);
  Families usableFor(std::uint64_t exponent, const Families& among, const LengthFloor& floor);
  void learn(std::span<const Rating> ratings);
  void putLast(const EngineChoice& choice);
  bool rereadFile();
  void keep(std::span<const Rating> ratings, const Warn& warn) const;

  std::shared_ptr<gpu::Device> device_;
  Families families_;
  TuningFile file_;
  std::vector<std::uint64_t> cudaLucasLengths_;
  std::mutex mutex_;  // for the two below
  std::vector<Rating> tuned_;
  std::shared_ptr<const Catalog> catalog_;
};

}  // namespace culehmer
