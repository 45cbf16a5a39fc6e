#include "kinds/takeover/unusable_saves.h"

#include <fmt/format.h>

#include <array>
#include <optional>

#include "common/text.h"
#include "kinds/takeover/owl_save.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

struct KnownName {
  std::string_view pattern;  // of a file or a folder, with the exponent in it
  std::string_view owner;
};

constexpr auto kKnownNames = std::to_array<KnownName>({
    {"p{}", "Mlucas's"},
    {"q{}", "Mlucas's"},
    {"m_{}.ckpt", "PrMers's"},
    {"{}.owl", "an early gpuowl's"},
    {"{}-prev.owl", "an early gpuowl's"},
    {"cert-{}", "PRPLL's certification"},
    {"p1-{}", "PRPLL's P-1"},
    {"p2-{}", "PRPLL's P-1"},
});

// Its names hold small exponents in a short code, so the file itself is asked.
bool isPrime95Save(const fs::path& file, std::uint64_t exponent) try {
  constexpr std::uint32_t kLlMagic = 0x2C7330A8;
  constexpr std::uint32_t kPrpMagic = 0x87F2A91B;
  constexpr std::size_t kExponentAt = 20;
  if (!file.filename().string().starts_with('p')) return false;
  const std::string start = readEnds(file).value_or(FileEnds()).start;
  if (start.size() < kExponentAt + sizeof(std::uint32_t)) return false;
  const std::uint32_t magic = leading32(start);
  return (magic == kLlMagic || magic == kPrpMagic) && leading32(start.substr(kExponentAt)) == exponent;
} catch (const UnreadableFile&) {
  return false;
}

std::optional<std::string_view> programOf(const fs::path& file, std::uint64_t exponent) {
  if (isPrime95Save(file, exponent)) return "Prime95's";
  const std::string name = file.filename().string();
  if (name.find(std::to_string(exponent)) == std::string::npos) return std::nullopt;
  for (const auto& [pattern, owner] : kKnownNames) {
    if (name == fmt::format(fmt::runtime(pattern), exponent)) return owner;
  }
  return std::nullopt;
}

}  // namespace

void warnOfFreshStart(const TestFiles& files, std::vector<std::string> reasons, const Warn& warn) {
  for (const fs::path& file : entriesIn(files.folder)) {
    if (const auto owner = programOf(file, files.exponent)) {
      reasons.push_back(fmt::format("{} is a save of {}, which cuLehmer cannot read",
                                    printable(file.filename().string()), *owner));
    }
  }
  for (const std::string& reason : reasons) {
    warn(fmt::format("{}, so M{} starts from iteration 0", reason, files.exponent));
  }
}

}  // namespace culehmer
