// The work file's next assignment, with a word about the lines that are passed over.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "common/warn.h"
#include "files/work_file.h"

namespace culehmer {

class WorkQueue {
 public:
  WorkQueue(const std::filesystem::path& file, Warn warn);

  // Nothing if there is no more work; but InputError if one of the lines that are left is a mistake.
  std::optional<Assignment> next();

 private:
  struct Complaint {
    std::size_t lineNumber = 0;
    RefusedLine refused;
  };

  [[nodiscard]] std::string describe(const Complaint& complaint) const;
  void warnOnce(const Complaint& complaint);

  WorkFile file_;
  std::string name_;
  Warn warn_;
  bool readToTheEnd_ = false;
  std::set<std::string> causesNamed_;
};

}  // namespace culehmer
