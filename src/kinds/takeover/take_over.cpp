#include "kinds/takeover/take_over.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "common/text.h"
#include "kinds/ll/ll_checkpoint.h"
#include "kinds/prp/prp_checkpoint.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// A save that no test can go on from, though the user may well expect it to.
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

// Their files outlive a test, and a second test that went on from them would be no check of the first.
void TakeOver::chooseSaves(std::uint64_t ownIteration, const std::string& reportedIn) {
  isUnderWay_ = ownIteration != 0;
  const std::vector<OwlFile> all = theirs_.allSaves(test_);
  if (all.empty()) return;
  const std::string name = theirs_.nameOf(all.front().path);
  if (isUnderWay_) {
    const std::vector<OwlFile> usable = theirs_.saves(test_);
    if (!usable.empty() && reportedIn.empty()) noteIfFurther(usable.front(), ownIteration);
  } else if (const fs::path mark = ours_.takenOverMark(); fs::exists(mark)) {
    whyFrom0_ = {
        fmt::format("{} belongs to a test that has been taken over before{}", name,
                    reportedIn.empty() ? " (delete " + mark.filename().string() + " to take it again)" : "")};
  } else if (!reportedIn.empty()) {
    whyFrom0_ = {fmt::format("{} may belong to the finished test whose result is in {}", name, reportedIn)};
  } else {
    saves_ = theirs_.saves(test_);
    whyFrom0_ = {"no save of PRPLL's or gpuowl's can be used"};
  }
}

void TakeOver::took(const OwlFile& save, bool isUnsaved) const {
  const std::string name = theirs_.nameOf(save.path);
  if (isUnsaved)
    throw std::runtime_error(fmt::format("{} cannot be taken over until a checkpoint can be written", name));
  const std::string line = fmt::format("Took over M{} at iteration {}, from {}.", ours_.files.exponent,
                                       save.iteration.value_or(0), name);
  replaceFile(ours_.takenOverMark(), line + '\n');
  user_.say(line + " That file stays as it is.");
}

void TakeOver::tookNothing() const {
  if (isUnderWay_) return;
  std::vector<std::string> reasons = whyFrom0_;
  if (const std::string name = saveOfTheOtherTest(); !name.empty()) {
    const bool isLl = test_ == OwlTest::kLl;
    reasons.push_back(fmt::format("{} is a save of a {} test, and this is a {} test", name,
                                  isLl ? "PRP" : "Lucas-Lehmer", isLl ? "Lucas-Lehmer" : "PRP"));
  }
  warnOfFreshStart(ours_.files, reasons, user_.warner());
}

void TakeOver::noteIfFurther(const OwlFile& save, std::uint64_t ownIteration) const {
  if (save.iteration <= ownIteration) return;
  std::vector<fs::path> inTheWay = ours_.checkpoints;
  inTheWay.push_back(ours_.takenOverMark());
  std::string names;
  for (const fs::path& file : inTheWay) {
    if (fs::exists(file)) names += (names.empty() ? "" : ", ") + file.filename().string();
  }
  user_.warn(fmt::format(
      "{} is further on than our own checkpoint, of iteration {}; to go on from it instead, stop and "
      "delete {}",
      theirs_.nameOf(save.path), ownIteration, names));
}

// Ours or theirs. Empty if there is none.
std::string TakeOver::saveOfTheOtherTest() const {
  const bool isLl = test_ == OwlTest::kLl;
  const TestSaves other = isLl ? prpSaves(ours_.files) : llSaves(ours_.files);
  // A prime's saves stay after its test, and one kind of test then rightly confirms the other.
  if (fs::exists(other.finishedMark())) return {};
  for (const fs::path& file : other.checkpoints) {
    if (fs::exists(file)) return file.filename().string();
  }
  const std::vector<OwlFile> saves = theirs_.allSaves(isLl ? OwlTest::kPrp : OwlTest::kLl);
  return saves.empty() ? "" : theirs_.nameOf(saves.front().path);
}

}  // namespace culehmer
