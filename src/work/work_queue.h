// The work file's next assignment that no other worker has, with a word about the lines that are passed over.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "work/locks.h"
#include "work/work_file.h"

namespace culehmer {

struct ClaimedWork {
  Assignment assignment;
  Hold claim;
};

enum class Idleness : std::uint8_t { kNoWork, kAllTaken, kStopped };

class WorkQueue {
 public:
  // Throws InputError for an assignment that cannot start yet, which must not hold up the lines behind it.
  using RequireReady = std::function<void(const Assignment&)>;

  // Where the program `waitsForWork`, a missing file is empty and a mistake is only a warning.
  WorkQueue(std::filesystem::path file, bool waitsForWork, LockWait wait, RequireReady requireReady);

  // Throws InputError if the file is missing, or if all that is left in it has a mistake among it.
  std::variant<ClaimedWork, Idleness> next();

  // From now on that line counts as a mistake, unless another worker has it.
  void passOver(const Assignment& assignment, std::string cause);

 private:
  [[nodiscard]] bool takeInAdditions();
  [[nodiscard]] WorkLine ifReady(const WorkLine& work) const;
  [[nodiscard]] WorkLine ifFit(const WorkLine& work, const Warn& inDoubt) const;
  std::variant<ClaimedWork, Idleness> claimFirstFree();
  void warnOnce(const std::string& cause, const std::string& line);

  std::filesystem::path file_;
  bool waitsForWork_;
  LockWait wait_;
  RequireReady requireReady_;
  bool readToTheEnd_ = false;
  std::vector<std::pair<Assignment, std::string>> unfit_;  // with the causes
  std::set<std::string> causesNamed_;
};

}  // namespace culehmer
