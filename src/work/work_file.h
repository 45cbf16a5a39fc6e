// The file of assignments as it was at one moment. People and other programs change it while we run, so
// whoever acts on what it reads here must hold the file's lock.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "work/work_line.h"

namespace culehmer {

struct AssignedLine {
  TextLine line;
  Assignment assignment;
};

class WorkFile {
 public:
  // A missing file has no lines. Throws InputError for one that is unreadable, or a proof.
  WorkFile(std::filesystem::path path, Grammar grammar);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::string& bytes() const { return *bytes_; }
  [[nodiscard]] LineReader lines() const { return {*bytes_, path_.string()}; }

  // Throws InputError if it is plainly no work file. Ask only of a file that is new to the run: the answer
  // could change as its finished lines are removed.
  void requireWork() const;

  [[nodiscard]] std::vector<AssignedLine> linesOf(std::uint64_t exponent) const;

  // Those that ask for the same work, with any key or none.
  [[nodiscard]] std::vector<AssignedLine> linesLike(const Assignment& assignment) const;

  // These change the file, not this view of it, and throw std::system_error. Other lines stay as they were.
  void remove(std::span<const TextLine> gone) const;
  void rewrite(const TextLine& line, std::string_view text) const;

 private:
  std::filesystem::path path_;
  Grammar grammar_;
  std::shared_ptr<const std::string> bytes_;
};

// Throws InputError.
[[noreturn]] void refuseMissingWorkFile(const std::filesystem::path& file);

}  // namespace culehmer
