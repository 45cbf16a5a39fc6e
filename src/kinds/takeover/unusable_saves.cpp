#include "kinds/takeover/unusable_saves.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "common/text.h"
#include "kinds/takeover/owl_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// Its names hold small exponents in a short code, so the file itself is asked.
bool isPrime95Save(const fs::path& file, std::uint64_t exponent) {
  constexpr std::uint32_t kLlMagic = 0x2C7330A8;
  constexpr std::uint32_t kPrpMagic = 0x87F2A91B;
  constexpr std::size_t kExponentAt = 20;
  constexpr std::size_t kNeededBytes = kExponentAt + sizeof(std::uint32_t);
  if (!file.filename().string().starts_with('p')) return false;
  const std::string start = startOfFile(file, kNeededBytes);
  if (start.size() != kNeededBytes) return false;
  const std::uint32_t magic = leading32(start);
  return (magic == kLlMagic || magic == kPrpMagic) && leading32(start.substr(kExponentAt)) == exponent;
}

std::optional<std::string> saveOfCpuProgram(const TestFiles& files) {
  std::vector<fs::path> all = filesIn(files.folder);
  std::ranges::sort(all);
  const std::string p = std::to_string(files.exponent);
  for (const fs::path& file : all) {
    const std::string name = file.filename().string();
    const bool isPrime95s = isPrime95Save(file, files.exponent);
    if (isPrime95s || name == "p" + p || name == "q" + p) {
      return fmt::format("{} is a save of {}, which cuLehmer cannot read", printable(name),
                         isPrime95s ? "Prime95's" : "Mlucas's");
    }
  }
  return std::nullopt;
}

std::optional<std::string> nameOfASave(const TestFiles& files, WorkType type) {
  // A prime's saves stay after its test, and one kind of test then rightly confirms the other.
  if (fs::exists(files.finishedMark(type))) return std::nullopt;
  for (const fs::path& file : files.checkpoints(type)) {
    if (fs::exists(file)) return file.filename().string();
  }
  const OwlFiles owl(files.folder, files.exponent);
  const std::vector<OwlFile> saves = owl.saves(type);
  return saves.empty() ? std::nullopt : std::optional(owl.nameOf(saves.front().path));
}

}  // namespace

std::vector<std::string> unusableSaves(const TestFiles& files, WorkType type) {
  std::vector<std::string> found;
  if (auto save = saveOfCpuProgram(files)) found.push_back(std::move(*save));
  const bool isLl = type == WorkType::kLl;
  if (const auto name = nameOfASave(files, isLl ? WorkType::kPrp : WorkType::kLl)) {
    found.push_back(fmt::format("{} is a save of a {} test, and this is a {} test", *name,
                                isLl ? "PRP" : "Lucas-Lehmer", isLl ? "Lucas-Lehmer" : "PRP"));
  }
  return found;
}

}  // namespace culehmer
