#include "work/results.h"

#include <fmt/chrono.h>

#include "common/errors.h"
#include "common/identity.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "platform/primenet_port.h"

namespace culehmer {
namespace {

constexpr std::string_view kTextKey = ", AID: ";

std::string inAscii(const Json& json) { return json.dump(-1, ' ', true, Json::error_handler_t::replace); }

// It comes last, or not at all if it is empty.
void setMember(Json& json, const std::string& name, std::string_view value) {
  json.erase(name);
  if (!value.empty()) json[name] = value;
}

}  // namespace

void addHowItRan(Json& line, const HowItRan& ran, std::uint64_t shift) {
  line["fft-length"] = ran.length;
  line["shift-count"] = shift;
  line["error-code"] = fmt::format("{:08X}", ran.errors.code());
  line["errors"] = {{"Roundoff", ran.errors.roundOff}};
}

std::string signedOff(Json line, std::string_view id, std::time_t when) {
  line["program"] = {{"name", kProgramName}, {"version", kVersion}, {"port", platform::kPrimeNetPort}};
  line["timestamp"] = fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(when));
  return withKey(line.dump(), id);
}

// AutoPrimeNet forwards any line that has one of these anywhere in it.
std::string parseCreditName(std::string_view text) {
  const std::string name = inUtf8(text);
  if (printable(name) != name) throw InputError("expected plain text, not " + inQuotes(name));
  const std::string written = inAscii(name);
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
  if (!line.starts_with('{'))
    return fmt::format("UID: {}{}{}, {}", credit.user, credit.computer.empty() ? "" : "/", credit.computer,
                       line);
  Json json = Json::parse(line);
  setMember(json, "user", credit.user);
  setMember(json, "computer", credit.computer);
  setMember(json, "aid", json.value("aid", ""));
  return inAscii(json);
}

std::string withKey(std::string_view line, std::string_view id) {
  if (!line.starts_with('{')) {
    const std::size_t key = line.find(kTextKey, line.rfind("M( "));
    return fmt::format("{}{}{}", line.substr(0, key), id.empty() ? "" : kTextKey, id);
  }
  Json json = Json::parse(line);
  setMember(json, "aid", id);
  return inAscii(json);
}

}  // namespace culehmer
