#include "app/values.h"

#include <string>

#include "common/errors.h"
#include "common/words.h"
#include "files/numbers.h"
#include "math/proof_layout.h"
#include "platform/path_text.h"

namespace culehmer {

std::uint64_t parseInterval(std::string_view text) { return parseNumber(text, 1, kLongestInterval); }

int parseDevice(std::string_view text) { return static_cast<int>(parseNumber(text, 0, 9999)); }

EngineKind parseEngine(std::string_view text) {
  const std::string name = lowerCase(text);
  if (name == "auto") return EngineKind::kAuto;
  if (name == "fused") return EngineKind::kFused;
  if (name == "cufft") return EngineKind::kCufft;
  if (name == "gmp") return EngineKind::kGmp;
  throw InputError("expected auto, fused, cufft or gmp, not " + inQuotes(text));
}

double parseErrorLimit(std::string_view text) { return static_cast<double>(parseNumber(text, 1, 47)) / 100; }

std::optional<unsigned> parseProofPower(std::string_view text) {
  if (lowerCase(text) == "auto") return std::nullopt;
  return static_cast<unsigned>(parseNumber(text, 0, kHighestProofPower));
}

std::filesystem::path parsePath(std::string_view text) {
  if (text.empty() || text.find('\0') != std::string_view::npos) {
    throw InputError("expected the name of a file or folder, not " + inQuotes(text));
  }
  return platform::pathFromText(text);
}

bool parseSwitch(std::string_view text) {
  const std::string word = lowerCase(text);
  if (word == "1" || word == "true" || word == "yes" || word == "on") return true;
  if (word == "0" || word == "false" || word == "no" || word == "off") return false;
  throw InputError("expected 0 or 1, not " + inQuotes(text));
}

}  // namespace culehmer
