// The queue of assignments. People and other programs change it while we run, so each call reads it afresh.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/io/text_file.h"
#include "work/work_line.h"

namespace culehmer {

// A line that has gained a key since `assignment` was read from it still asks for it.
bool asksFor(const Assignment& line, const Assignment& assignment);

// Throws InputError.
[[noreturn]] void refuseMissingWorkFile(const std::filesystem::path& file);

// Whoever acts on what it reads here must hold the file's lock.
class WorkFile {
 public:
  explicit WorkFile(std::filesystem::path path) : path_(std::move(path)) {}

  // Calls `visit` for each line in turn while it returns true. Throws InputError if the file is missing.
  void forEachLine(const std::function<bool(const TextLine&, const WorkLine&)>& visit) const;

  // The lines that ask for this assignment.
  [[nodiscard]] std::vector<Assignment> linesFor(const Assignment& assignment) const;

  // Removes the first of those lines, if there are `atLeast` so many, and leaves every other byte as it was.
  // Throws std::system_error.
  void remove(const Assignment& assignment, std::size_t atLeast = 1) const;

 private:
  struct Match {
    TextLine line;
    Assignment assignment;
  };

  [[nodiscard]] std::vector<Match> matches(std::string_view bytes, const Assignment& assignment) const;

  std::filesystem::path path_;
};

}  // namespace culehmer
