#include "work/results.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/errors.h"
#include "common/identity.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "common/work_type.h"
#include "math/mersenne.h"
#include "platform/primenet_port.h"

namespace culehmer {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kJsonKey = R"(,"aid":)";
constexpr std::string_view kTextKey = ", AID: ";

bool isJson(std::string_view line) { return line.ends_with('}'); }

std::string asJson(std::string_view text) {
  return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

void addHowItRan(Json& line, std::uint64_t length, std::uint64_t shift, const ErrorCounts& errors) {
  line["fft-length"] = length;
  line["shift-count"] = shift;
  line["error-code"] = fmt::format("{:08X}", errors.code());
  line["errors"] = {{"Roundoff", errors.roundOff}};
}

std::string signedOff(Json line, std::string_view id, std::time_t when) {
  line["program"] = {{"name", kProgramName}, {"version", kVersion}, {"port", platform::kPrimeNetPort}};
  line["timestamp"] = fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(when));
  return withKey(line.dump(), id);
}

std::string res2048(const mpz_class& residue) {
  mpz_class low;
  mpz_fdiv_r_2exp(low.get_mpz_t(), residue.get_mpz_t(), 2048);
  return fmt::format("{:0>512}", low.get_str(16));
}

}  // namespace

std::string jsonResult(const LlResult& result, std::string_view id, std::time_t when) {
  Json line;
  line["status"] = result.isPrime ? "P" : "C";
  line["exponent"] = result.exponent;
  line["worktype"] = nameOf(WorkType::kLl);
  if (!result.isPrime) line["res64"] = fmt::format("{:016x}", result.res64);
  addHowItRan(line, result.length, result.shift, result.errors);
  line["errors"]["Jacobi"] = result.errors.jacobi;
  line["errors"]["checksum"] = result.errors.checksum;
  return signedOff(line, id, when);
}

std::string jsonResult(const PrpResult& result, std::string_view id, std::time_t when) {
  Json line;
  line["status"] = result.isPrime ? "P" : "C";
  line["exponent"] = result.exponent;
  if (!result.factors.empty()) line["known-factors"] = result.factors;
  line["worktype"] = nameOf(WorkType::kPrp);
  line["res64"] = fmt::format("{:016x}", low64(result.residue));
  line["res2048"] = res2048(result.residue);
  line["residue-type"] = result.factors.empty() ? 1 : 5;
  addHowItRan(line, result.length, 0, result.errors);
  line["errors"]["gerbicz"] = result.errors.gerbicz;
  if (result.proof.power != 0) {
    line["proof"] = {
        {"version", 2}, {"power", result.proof.power}, {"hashsize", 64}, {"md5", result.proof.md5}};
  }
  return signedOff(line, id, when);
}

std::string jsonResult(const CertResult& result, std::string_view id, std::time_t when) {
  Json line;
  line["worktype"] = nameOf(WorkType::kCert);
  line["exponent"] = result.exponent;
  line["sha3-hash"] = result.hash;
  line["squarings"] = result.squarings;
  addHowItRan(line, result.length, 0, result.errors);
  line["errors"]["gerbicz"] = result.errors.gerbicz;
  return signedOff(line, id, when);
}

std::string textResult(const LlResult& result, std::string_view id) {
  const std::string verdict = result.isPrime ? "P" : fmt::format("C, 0x{:016x}", result.res64);
  return withKey(fmt::format("M( {} ){}, offset = {}, n = {}K, {}", result.exponent, verdict, result.shift,
                             result.length / 1024, kNameAndVersion),
                 id);
}

// AutoPrimeNet forwards any line that has one of these anywhere in it.
std::string parseCreditName(std::string_view text) {
  const std::string name = inUtf8(text);
  if (printable(name) != name) throw InputError("expected plain text, not " + inQuotes(name));
  const std::string written = asJson(name);
  for (const std::string_view other :
       {R"("Prime95")", R"("Mlucas")", R"("gpuowl")", R"("prpll")", R"("prmers")", R"("mfaktc")",
        R"("mfakto")", R"("cofact")", R"("gvtf")", "CUDALucas v", "CUDAPm1 v"}) {
    if (written.find(other) != std::string::npos) {
      throw InputError(inQuotes(name) +
                       " would make the results look like another program's: choose another name");
    }
  }
  return name;
}

std::string withCredit(std::string_view line, const Credit& credit) {
  if (credit.user.empty() && credit.computer.empty()) return std::string(line);
  if (!isJson(line))
    return fmt::format("UID: {}{}{}, {}", credit.user, credit.computer.empty() ? "" : "/", credit.computer,
                       line);
  std::string credited(line);
  const std::size_t at = std::min(line.rfind(kJsonKey), line.size() - 1);
  if (!credit.computer.empty()) credited.insert(at, R"(,"computer":)" + asJson(credit.computer));
  if (!credit.user.empty()) credited.insert(at, R"(,"user":)" + asJson(credit.user));
  return credited;
}

// The key comes last in both formats.
std::string withKey(std::string_view line, std::string_view id) {
  if (!isJson(line)) {
    const std::size_t key = line.find(kTextKey, line.rfind("M( "));
    return fmt::format("{}{}{}", line.substr(0, key), id.empty() ? "" : kTextKey, id);
  }
  const std::string_view start = line.substr(0, std::min(line.rfind(kJsonKey), line.size() - 1));
  return id.empty() ? fmt::format("{}}}", start) : fmt::format("{}{}{}}}", start, kJsonKey, asJson(id));
}

}  // namespace culehmer
