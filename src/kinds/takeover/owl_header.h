// The line of text that opens a save of PRPLL's or of its forerunner gpuowl's, in any of its versions.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace culehmer {

inline constexpr std::size_t kLongestOwlHeader = 256;

enum class OwlTest : std::uint8_t { kLl, kPrp };

struct OwlHeader {
  OwlTest test = OwlTest::kLl;
  std::uint64_t exponent = 0;
  std::uint64_t iteration = 0;
  std::chrono::duration<double> elapsed{};

  // Of a PRP test only.
  std::uint64_t block = 0;  // the iterations between two factors of the Gerbicz product
  std::uint64_t res64 = 0;  // of the term at `iteration`
  std::uint32_t failedChecks = 0;

  // At most one of these guards the body.
  bool crcFollows = false;
  std::optional<std::uint64_t> crc{};
  std::optional<std::uint64_t> blake2b{};
};

// `line` is without its line feed. Nothing if it has no form that we know.
std::optional<OwlHeader> parseOwlHeader(std::string_view line);

}  // namespace culehmer
