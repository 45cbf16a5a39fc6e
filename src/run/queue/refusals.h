// The lines that one look through the work file has passed over, and what the user is told of them.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>

#include "common/warn.h"
#include "work/work_line.h"

namespace culehmer {

// It keeps only what it may yet show, so a file of millions of bad lines takes no more memory than one.
class Refusals {
 public:
  Refusals(std::string fileName, Warn warn) : fileName_(std::move(fileName)), warn_(std::move(warn)) {}

  // Starts another look.
  void clear();

  void add(std::size_t lineNumber, const RefusedLine& refused);

  // "1 work line is left", or empty if none is.
  [[nodiscard]] std::string linesLeft() const;

  // Warns once of each cause, however many looks find it: lines move up as others finish.
  void warn();

  // The first mistake as an error's message, in place of its warning. Empty if there is none.
  std::string takeMistake();

 private:
  std::string fileName_;
  Warn warn_;
  std::set<std::string> named_;
  std::map<std::string, std::size_t> unnamed_;   // the first line that has each cause
  std::pair<std::size_t, std::string> mistake_;  // its line, or 0, and its cause
  std::size_t count_ = 0;
};

}  // namespace culehmer
