// The work file's next assignment that no other worker has: a certification if there is one, since PrimeNet
// wants those quickly, and otherwise the first line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "work/locks.h"
#include "work/refusals.h"
#include "work/work_file.h"

namespace culehmer {

struct ClaimedWork {
  Assignment assignment;
  Hold claim;
  TextLine line;
  std::shared_ptr<const std::string> workFileThen;
};

enum class Idleness : std::uint8_t { kNoWork, kAllTaken, kUnreadable, kStopped };

class WorkQueue {
 public:
  // Throws InputError for an assignment that cannot start yet, which must not hold up the lines behind it.
  using RequireReady = std::function<void(const Assignment&)>;

  // Where the program `waitsForWork`, a missing file is empty and a mistake is only a warning.
  WorkQueue(std::filesystem::path file, bool waitsForWork, LockWait wait, RequireReady requireReady);

  // Throws InputError if all that is left in the file has a mistake among it, or if the file cannot be read
  // at the first call. Later that gives kUnreadable, and `trouble` says why.
  std::variant<ClaimedWork, Idleness> next();
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

  // The work lines that `next` passed over when it last gave kNoWork.
  [[nodiscard]] std::size_t linesLeft() const { return refusals_.count(); }

  // For a line that `next` has given: for good, or until `tryAgain`.
  void passOver(const TextLine& line, RefusedLine why);
  void putOff(const TextLine& line, RefusedLine why);
  void tryAgain() { putOff_.clear(); }

 private:
  using Found = std::variant<ClaimedWork, Idleness>;

  Found look();
  [[nodiscard]] bool takeInAdditions();
  [[nodiscard]] bool tryToRead();
  Found claimFirstFree();
  std::optional<ClaimedWork> claimNext(bool onlyCertifications);
  void noteLaterRefusals();
  [[nodiscard]] std::optional<RefusedLine> refusalOf(const TextLine& line, const WorkLine& parsed) const;
  std::optional<Hold> claim(const Assignment& assignment);

  std::filesystem::path file_;
  bool waitsForWork_;
  LockWait wait_;
  RequireReady requireReady_;
  Refusals refusals_;
  std::size_t linesTaken_ = 0;
  std::string trouble_;
  bool hasBeenRead_ = false;
  bool readToTheEnd_ = false;

  // After a line that could not run, the search goes on from there, so that many such lines take linear time.
  std::optional<WorkFileReading> reading_;
  bool givenAsCertification_ = false;
  bool goesOn_ = false;
  std::map<std::string, RefusedLine> passedOver_;  // by the line's text
  std::map<std::string, RefusedLine> putOff_;
};

}  // namespace culehmer
