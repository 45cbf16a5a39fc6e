#include "app/ui/output_format.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <optional>

#include "common/identity.h"

namespace culehmer {
namespace {

double millisecondsEach(const Progress& progress) {
  return 1000 * progress.interval.count() /
         static_cast<double>(std::max<std::uint64_t>(progress.roundOff.products, 1));
}

double percentDone(const Progress& progress) {
  return 100 * static_cast<double>(progress.iteration) / static_cast<double>(progress.lastIteration);
}

// For work that has several.
std::string stageSuffix(const Progress& progress) {
  return progress.stage == 0 ? "" : fmt::format(", stage {}", progress.stage);
}

std::string zoneName(const std::tm& time) {
  std::array<char, 100> name = {};
  return {name.data(), std::strftime(name.data(), name.size(), "%Z", &time)};
}

// The codes that a digit follows, with five decimals.
std::optional<std::string> decimalField(char code, const Report& report) {
  const Progress& progress = report.progress;
  switch (code) {
    case 'x': return fmt::format("{:7.5f}", report.error);
    case 'q': return fmt::format("{:9.5f}", millisecondsEach(progress));
    case 'Q': return fmt::format("{:10.5f}", 1000 / std::max(millisecondsEach(progress), 1e-9));
    case 'c': return fmt::format("{:10.5f}", progress.interval.count());
    case 'd': return fmt::format("{:10.5f}", percentDone(progress));
    default: return std::nullopt;
  }
}

// CUDALucas cuts and does not round, and its users' headers are lined up with that.
std::string cutToDecimals(const std::string& number, char digit) {
  if (digit < '0' || digit > '5') return number;
  return number.substr(0, number.size() - (digit == '0' ? 6 : static_cast<std::size_t>('5' - digit)));
}

std::string plainField(char code, const Report& report) {
  const Progress& progress = report.progress;
  const std::tm& time = report.localTime;
  switch (code) {
    case 'a': return fmt::format("{:%a}", time);
    case 'M': return fmt::format("{:%b}", time);
    case 'D': return fmt::format("{:02}", time.tm_mday);
    case 'h': return fmt::format("{:02}", time.tm_hour);
    case 'm': return fmt::format(":{:02}", time.tm_min);
    case 's': return fmt::format(":{:02}", time.tm_sec);
    case 'y': return fmt::format("{:02}", time.tm_year % 100);
    case 'z': return zoneName(time);
    case 'p': return fmt::format("{:9}", progress.exponent);
    case 'P': return fmt::format("{:>10}", fmt::format("M{}", progress.exponent));
    case 'f': return fmt::format("{:5}K", progress.length / 1024);
    case 'F': return fmt::format("{:8}", progress.length);
    case 'i': return fmt::format("{:9}", progress.iteration);
    case 'o': return fmt::format("{:9}", progress.shift);
    case 'r': return fmt::format("0x{:016x}", progress.res64);
    case 'R': return fmt::format("0x{:016X}", progress.res64);
    case 'C': return fmt::format("{:>12}", clockTime(progress.interval));
    case 'T': return fmt::format("{:>12}", calendarTime(report.timeLeft));
    case 'E': return fmt::format("{:2}", progress.errors.faults());
    case 'N': return std::string(kNameAndVersion);
    case '%': return "%";
    default: return {};
  }
}

}  // namespace

std::string classicLine(const Report& report) {
  const Progress& progress = report.progress;
  return fmt::format(
      "Iteration {} / {}, 0x{:016x}, {}K, {}, error = {:.5f}, real: {}, {:.4f} ms/iter, ETA: {}, "
      "{:5.2f}%{}{}",
      progress.iteration, progress.stage == 0 ? progress.exponent : progress.lastIteration, progress.res64,
      progress.length / 1024, kNameAndVersion, report.error, clockTime(progress.interval),
      millisecondsEach(progress), clockTime(report.timeLeft), percentDone(progress), stageSuffix(progress),
      progress.errors.asSuffix());
}

std::string customLine(std::string_view format, const Report& report) {
  const auto take = [&] {
    if (format.empty()) return '\0';
    const char letter = format.front();
    format.remove_prefix(1);
    return letter;
  };
  std::string line;
  while (!format.empty()) {
    if (const char letter = take(); letter != '%') {
      line += letter;
      continue;
    }
    const char code = take();
    const std::optional<std::string> number = decimalField(code, report);
    line += number ? cutToDecimals(*number, take()) : plainField(code, report);
  }
  return line;
}

std::string startLine(const Progress& progress) {
  if (progress.iteration == 0) {
    return fmt::format("Starting M{} fft length = {}K, {} engine{}", progress.exponent,
                       progress.length / 1024, progress.engine, stageSuffix(progress));
  }
  return fmt::format("Continuing M{} @ iteration {} with fft length {}K, {:5.2f}% done, {} engine{}",
                     progress.exponent, progress.iteration + 1, progress.length / 1024, percentDone(progress),
                     progress.engine, stageSuffix(progress));
}

}  // namespace culehmer
