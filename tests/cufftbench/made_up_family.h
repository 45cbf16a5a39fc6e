// A GPU engine that exists only in tests: GMP under another name, with any table of lengths.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include "engine/cufft/cufft_family.h"
#include "engine/family.h"
#include "engine/gmp/gmp_engine.h"

namespace culehmer::test {

inline FamilyTraits madeUpTraits(std::string_view name, double doubleOperations = 0,
                                 bool isLikeCufft = false) {
  return {.name = name,
          .fewestBits = 8,
          .cautiousBits = 17.7,
          .boldestBits = 18.9,
          .doubleOperations = doubleOperations,
          .limitsVary = isLikeCufft,
          .isLastResort = isLikeCufft,
          .followsCudaLucas = isLikeCufft};
}

class MadeUpEngine : public Engine {
 public:
  MadeUpEngine(std::string_view name, std::uint64_t length, std::uint64_t exponent,
               std::chrono::microseconds delay, bool isWrong)
      : name_(name), length_(length), delay_(delay), isWrong_(isWrong), exact_(makeGmpEngine(exponent)) {}

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] std::uint64_t length() const override { return length_; }
  void write(Register to, const mpz_class& residue) override { exact_->write(to, residue); }
  std::future<mpz_class> read(Register from) override { return exact_->read(from); }
  void copy(Register to, Register from) override { exact_->copy(to, from); }
  BatchReport square(Register x, std::uint64_t count) override { return rounded(exact_->square(x, count)); }
  BatchReport multiply(Register x, Register factor) override { return rounded(exact_->multiply(x, factor)); }

  BatchReport squareMinusTwo(Register x, std::uint64_t count, std::uint64_t shift) override {
    std::this_thread::sleep_for(delay_ * count);
    return isWrong_ ? square(x, count) : rounded(exact_->squareMinusTwo(x, count, shift));
  }

 private:
  static BatchReport rounded(BatchReport report) {
    constexpr double kError = 0.125;
    const auto products = static_cast<double>(report.roundOff.products);
    report.roundOff = {kError, kError * products, kError * kError * products, report.roundOff.products};
    return report;
  }

  std::string_view name_;
  std::uint64_t length_;
  std::chrono::microseconds delay_;
  bool isWrong_;
  std::unique_ptr<Engine> exact_;
};

class MadeUpFamily : public EngineFamily {
 public:
  // Each iteration takes `delay` longer than GMP needs.
  MadeUpFamily(const FamilyTraits& traits, std::vector<RatedLength> rows,
               std::chrono::microseconds delay = {})
      : EngineFamily(traits), rows_(std::move(rows)), delay_(delay) {}

  [[nodiscard]] std::vector<std::uint64_t> lengths() const override {
    std::vector<std::uint64_t> all(rows_.size());
    std::ranges::transform(rows_, all.begin(), &RatedLength::length);
    return all;
  }

  [[nodiscard]] bool runsOn(std::uint64_t length, const gpu::DeviceInfo& /*card*/) const override {
    return std::ranges::count(rows_, length, &RatedLength::length) != 0;
  }

  [[nodiscard]] std::vector<RatedLength> ratings(const gpu::DeviceInfo& /*card*/) const override {
    return rows_;
  }

  [[nodiscard]] std::uint64_t bytesNeeded(std::uint64_t length, Workload workload) const override {
    return length * (16 + 4 * workload.registers);
  }

  [[nodiscard]] bool isInstalled(gpu::Device& device) const override {
    return !traits().followsCudaLucas || cufftFamily().isInstalled(device);
  }

  [[nodiscard]] std::vector<gpu::KernelSource> kernels(std::uint64_t /*length*/, std::string_view /*variant*/,
                                                       const gpu::DeviceInfo& /*card*/,
                                                       Workload /*workload*/) const override {
    return {};
  }

  [[nodiscard]] std::unique_ptr<Engine> open(std::uint64_t length, std::string_view /*variant*/,
                                             std::shared_ptr<gpu::Device> /*device*/, std::uint64_t exponent,
                                             Workload workload) const override {
    lastSharedCard = workload.sharesCard;
    return std::make_unique<MadeUpEngine>(name(), length, exponent, delay_, isWrong);
  }

  bool isWrong = false;                              // if so, its engines forget to take away the 2
  mutable std::atomic<bool> lastSharedCard = false;  // of the engines that it has opened

 private:
  std::vector<RatedLength> rows_;
  std::chrono::microseconds delay_;
};

}  // namespace culehmer::test
