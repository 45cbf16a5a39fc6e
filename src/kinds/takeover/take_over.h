// Going on with a test that PRPLL or gpuowl began (docs/using/from-prpll.md): which saves to try, and what to
// tell the user.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kinds/takeover/owl_files.h"
#include "loop/user_link.h"
#include "saves/test_files.h"

namespace culehmer {

// For a test that starts from iteration 0: gives the `reasons`, and names each save of a program whose files
// we only recognise.
void warnOfFreshStart(const TestFiles& files, std::vector<std::string> reasons, const Warn& warn);

class TakeOver {
 public:
  // `reportedIn` names a results file that has a result of such a test, if any has.
  template <class Store>
  TakeOver(Store& ours, OwlTest test, const std::string& reportedIn, UserLink& user)
      : ours_(ours.saves()), test_(test), user_(user), theirs_(ours_.files.folder, ours_.files.exponent) {
    const auto own = ours.load();
    chooseSaves(own.empty() ? 0 : own.front().term.iteration, reportedIn);
  }

  [[nodiscard]] const OwlFiles& theirs() const { return theirs_; }

  // The furthest first. There are none for a test that has a checkpoint of its own.
  [[nodiscard]] const std::vector<OwlFile>& saves() const { return saves_; }

  // One of these two ends it. The first throws if our own checkpoint `isUnsaved`, since the test would then
  // start from 0.
  void took(const OwlFile& save, bool isUnsaved) const;
  void tookNothing() const;

 private:
  void chooseSaves(std::uint64_t ownIteration, const std::string& reportedIn);
  void noteIfFurther(const OwlFile& save, std::uint64_t ownIteration) const;
  [[nodiscard]] std::string saveOfTheOtherTest() const;

  const TestSaves& ours_;
  OwlTest test_;
  UserLink& user_;
  OwlFiles theirs_;
  std::vector<OwlFile> saves_;
  bool isUnderWay_ = false;
  std::vector<std::string> whyFrom0_;  // to be said if nothing is taken
};

}  // namespace culehmer
