#include "kinds/takeover/take_over.h"

#include <fmt/format.h>

#include <stdexcept>

#include "kinds/ll/ll_checkpoint.h"
#include "kinds/prp/prp_checkpoint.h"
#include "kinds/takeover/unusable_saves.h"

namespace culehmer {
namespace fs = std::filesystem;

// Their files outlive a test, and a second test that went on from them would be no check of the first.
void TakeOver::chooseSaves(std::uint64_t ownIteration, const std::string& reportedIn) {
  isUnderWay_ = ownIteration != 0;
  const std::vector<OwlFile> all = theirs_.allSaves(test_);
  if (all.empty()) return;
  const std::string name = theirs_.nameOf(all.front().path);
  if (isUnderWay_) {
    const std::vector<OwlFile> usable = theirs_.saves(test_);
    if (!usable.empty() && reportedIn.empty()) noteIfFurther(usable.front(), ownIteration);
  } else if (const fs::path mark = ours_.saves().takenOverMark(); fs::exists(mark)) {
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

void TakeOver::took(const OwlFile& save) const {
  const std::string name = theirs_.nameOf(save.path);
  if (ours_.isBehind())
    throw std::runtime_error(fmt::format("{} cannot be taken over until a checkpoint can be written", name));
  const std::string line = fmt::format("Took over M{} at iteration {}, from {}.",
                                       ours_.saves().files.exponent, save.iteration.value_or(0), name);
  replaceFile(ours_.saves().takenOverMark(), line + '\n');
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
  warnOfFreshStart(ours_.saves().files, reasons, user_.warner());
}

void TakeOver::noteIfFurther(const OwlFile& save, std::uint64_t ownIteration) const {
  if (save.iteration <= ownIteration) return;
  std::vector<fs::path> inTheWay = ours_.saves().checkpoints;
  inTheWay.push_back(ours_.saves().takenOverMark());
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
  const TestSaves other = isLl ? prpSaves(ours_.saves().files) : llSaves(ours_.saves().files);
  // A prime's saves stay after its test, and one kind of test then rightly confirms the other.
  if (fs::exists(other.finishedMark())) return {};
  for (const fs::path& file : other.checkpoints) {
    if (fs::exists(file)) return file.filename().string();
  }
  const std::vector<OwlFile> saves = theirs_.allSaves(isLl ? OwlTest::kPrp : OwlTest::kLl);
  return saves.empty() ? "" : theirs_.nameOf(saves.front().path);
}

}  // namespace culehmer
