#include "cufftbench/report/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/errors.h"
#include "common/identity.h"
#include "common/io/disk.h"
#include "gpu/open_device.h"

namespace culehmer {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kFormat = "cuLehmer cufftbench 1";

Json toJson(const Measurement& m) {
  const EngineChoice& choice = m.rating.choice;
  return {{"engine", choice.family->name()},
          {"fft-length", choice.length},
          {"variant", choice.variant},
          {"exponent", m.exponent},
          {"res64", fmt::format("{:016x}", m.res64)},
          {"us-per-iteration", m.rating.microseconds},
          {"spread", m.spread},
          {"iterations", m.roundOff.products},
          {"mean-error", m.roundOff.mean()},
          {"error-deviation", m.roundOff.deviation()},
          {"max-error", m.roundOff.max},
          {"largest-exponent", m.rating.largestExponent}};
}

std::string text(const Json& object, const char* key) {
  constexpr std::size_t kLongest = 200;
  std::string value = object.at(key).get<std::string>();
  if (value.size() > kLongest) throw InputError(fmt::format("\"{}\" is over {} bytes long", key, kLongest));
  std::ranges::replace_if(value, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
  return value;
}

double number(const Json& object, const char* key, double least, double most) {
  const auto value = object.at(key).get<double>();
  if (value < least || value > most) throw InputError(fmt::format("\"{}\" is out of range", key));
  return value;
}

std::uint64_t count(const Json& object, const char* key) {
  return static_cast<std::uint64_t>(number(object, key, 1, 0x1p40));
}

std::uint64_t residue(const Json& object) {
  const std::string digits = text(object, "res64");
  if (digits.size() != 16 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
    throw InputError("\"res64\" is not 16 hexadecimal digits");
  }
  return std::stoull(digits, nullptr, 16);
}

Measurement toMeasurement(const Json& m, const Families& families) {
  const double mean = number(m, "mean-error", 1e-9, 1);
  const double deviation = number(m, "error-deviation", 0, 1);
  const std::uint64_t products = count(m, "iterations");
  const auto n = static_cast<double>(products);
  return {.rating = {choiceNamed(families, text(m, "engine"), count(m, "fft-length"), text(m, "variant")),
                     count(m, "largest-exponent"), number(m, "us-per-iteration", 1e-3, 1e9)},
          .spread = number(m, "spread", 0, 1e9),
          .exponent = count(m, "exponent"),
          .res64 = residue(m),
          .roundOff = {number(m, "max-error", 0, 1), mean * n, (mean * mean + deviation * deviation) * n,
                       products}};
}

// A report is three levels deep. Copying a deeper value could use up the stack.
bool refuseDepth(int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
  if (depth > 8) throw InputError("it is nested too deeply");
  return true;
}

}  // namespace

Build Build::runningOn(gpu::Device& device) {
  const gpu::DeviceInfo& card = device.info();
  Build build{std::string(kVersion), CULEHMER_COMPILER, card.compilerVersion, "none",
              card.driverVersion,    card.name};
  try {
    build.cufft = device.fftVersion();
  } catch (const gpu::Unavailable&) {  // NOLINT(bugprone-empty-catch): our own kernels run without it
  }
  return build;
}

std::string Build::describe() const {
  return fmt::format("{} {}, {}, CUDA {}, cuFFT {}, driver for CUDA {}, {}", kProgramName, version, compiler,
                     cuda, cufft, driver, card);
}

std::vector<Rating> BenchReport::ratings() const {
  std::vector<Rating> ratings(measurements.size());
  std::ranges::transform(measurements, ratings.begin(), &Measurement::rating);
  return ratings;
}

Families BenchReport::families() const {
  Families families;
  for (const Measurement& measurement : measurements) {
    const EngineFamily* const family = measurement.rating.choice.family;
    if (std::ranges::count(families, family) == 0) families.push_back(family);
  }
  std::ranges::sort(families, {}, &EngineFamily::name);
  return families;
}

std::string formatReport(const BenchReport& report) {
  const Build& b = report.build;
  Json json{{"format", kFormat},
            {"build",
             {{"version", b.version},
              {"compiler", b.compiler},
              {"cuda", b.cuda},
              {"cufft", b.cufft},
              {"driver", b.driver},
              {"card", b.card}}},
            {"measurements", Json::array()}};
  for (const Measurement& measurement : report.measurements)
    json["measurements"].push_back(toJson(measurement));
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

BenchReport parseReport(std::string_view bytes, const std::string& name, const Families& families) {
  const auto refusal = [&](const std::exception& cause) {
    std::string why = std::string(cause.what()).substr(0, 300);
    std::ranges::replace_if(why, [](unsigned char c) { return c < ' ' || c >= 127; }, '?');
    return InputError(fmt::format("{} is not a report of -cufftbench: {}", name, why));
  };
  try {
    const Json json = Json::parse(bytes, refuseDepth);
    if (text(json, "format") != kFormat) throw InputError(fmt::format("its format is not \"{}\"", kFormat));
    const Json& b = json.at("build");
    BenchReport report{{text(b, "version"), text(b, "compiler"), text(b, "cuda"), text(b, "cufft"),
                        text(b, "driver"), text(b, "card")},
                       {}};
    for (const Json& measurement : json.at("measurements"))
      report.measurements.push_back(toMeasurement(measurement, families));
    return report;
  } catch (const Json::exception& cause) {
    throw refusal(cause);
  } catch (const InputError& cause) {
    throw refusal(cause);
  }
}

BenchReport readReport(const std::filesystem::path& file, const Families& families) {
  // Every length of every engine takes about a quarter of this.
  constexpr std::uint64_t kLargestFile = std::uint64_t{2} << 20;
  const std::optional<std::string> bytes = readFile(file, kLargestFile);
  if (!bytes) throw InputError(fmt::format("there is no report {}; -cufftbench writes one", file.string()));
  return parseReport(*bytes, file.string(), families);
}

}  // namespace culehmer
