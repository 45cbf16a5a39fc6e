#include "files/results.h"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "common/identity.h"
#include "platform/primenet_port.h"

namespace culehmer {

std::string jsonResult(const LlResult& result, std::string_view id, std::time_t when) {
  nlohmann::ordered_json line;
  line["status"] = result.isPrime ? "P" : "C";
  line["exponent"] = result.exponent;
  line["worktype"] = "LL";
  if (!result.isPrime) line["res64"] = fmt::format("{:016x}", result.res64);
  line["fft-length"] = result.length;
  line["shift-count"] = result.shift;
  line["error-code"] = fmt::format("{:08X}", result.errors.code());
  line["errors"] = {{"Roundoff", result.errors.roundOff}, {"Jacobi", result.errors.jacobi}};
  line["program"] = {{"name", kProgramName}, {"version", kVersion}, {"port", platform::kPrimeNetPort}};
  line["timestamp"] = fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(when));
  if (!id.empty()) line["aid"] = id;
  return line.dump();
}

std::string textResult(const LlResult& result, std::string_view id) {
  const std::string verdict = result.isPrime ? "P" : fmt::format("C, 0x{:016x}", result.res64);
  return fmt::format("M( {} ){}, offset = {}, n = {}K, {}{}{}", result.exponent, verdict, result.shift,
                     result.length / 1024, kNameAndVersion, id.empty() ? "" : ", AID: ", id);
}

}  // namespace culehmer
