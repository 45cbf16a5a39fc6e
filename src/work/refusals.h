// The lines that one look through the work file has passed over, and what the user is told of them.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>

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
  [[nodiscard]] std::size_t count() const { return count_; }

  // Warns once of each cause, however many looks find it: lines move up as others finish.
  void warn();

  // Likewise, but for the first mistake, if there is one, it throws InputError.
  void warnOrThrow();

  // For trouble that belongs to no line.
  void warnOnce(const std::string& line) { warnOnce(line, line); }

 private:
  void warnOnce(const std::string& cause, const std::string& line);

  std::string fileName_;
  Warn warn_;
  std::set<std::string> named_;
  std::map<std::string, std::size_t> unnamed_;  // the first line that has each cause
  std::string mistake_;
  std::size_t mistakeLine_ = 0;
  std::size_t count_ = 0;
};

// "1 work line is left", "2 work lines are left"
std::string linesLeft(std::size_t count);

}  // namespace culehmer
