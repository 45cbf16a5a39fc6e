// What one run of -cufftbench measured, and with what build. docs/using/tuning.md gives the format.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cufftbench/measure/measurement.h"

namespace culehmer {

struct Build {
  std::string version, compiler, cuda, cufft, driver, card;

  // This program, as it runs on `device`.
  static Build runningOn(gpu::Device& device);

  // On one line.
  [[nodiscard]] std::string describe() const;
};

struct BenchReport {
  Build build;
  std::vector<Measurement> measurements;

  [[nodiscard]] std::vector<Rating> ratings() const;

  // Those that it measured, by name.
  [[nodiscard]] Families families() const;
};

std::string formatReport(const BenchReport& report);

// Both throw InputError. Control characters in the build's texts are replaced.
BenchReport parseReport(std::string_view bytes, const std::string& name, const Families& families);
BenchReport readReport(const std::filesystem::path& file, const Families& families);

}  // namespace culehmer
