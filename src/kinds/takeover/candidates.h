// What taking over is like for either kind of test: which saves to try, and what to tell the user.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kinds/takeover/owl_files.h"
#include "loop/user_link.h"
#include "saves/test_files.h"

namespace culehmer {

class Candidates {
 public:
  // `ownIteration` loads our own checkpoints, which it is asked to do only if the folder has other saves.
  Candidates(TestFiles files, WorkType type, const std::function<std::uint64_t()>& ownIteration,
             UserLink& user);

  [[nodiscard]] const OwlFiles& theirs() const { return theirs_; }

  // The furthest first. There are none for a test that has a checkpoint of its own, or that has been taken
  // over before.
  [[nodiscard]] const std::vector<OwlFile>& saves() const { return saves_; }

  // One of these two ends it. Throws unless `isSaved`.
  void tookOver(const OwlFile& save, bool isSaved) const;
  void tookNothing() const;

 private:
  void noteIfTheirsIsFurther(std::uint64_t ownIteration) const;

  TestFiles files_;
  WorkType type_;
  UserLink& user_;
  OwlFiles theirs_;
  std::vector<OwlFile> saves_;
  std::vector<std::string> whyFrom0_;  // to be said if nothing is taken
};

}  // namespace culehmer
