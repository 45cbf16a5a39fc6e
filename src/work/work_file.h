// The file of assignments. People and other programs change it while we run, so each call reads it afresh.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/io/text_file.h"
#include "work/work_line.h"

namespace culehmer {

// `assignment` as any line for the same test asks for it, whatever its key.
Assignment withoutKey(Assignment assignment);

// A line that has gained a key since `assignment` was read from it still asks for it.
bool asksFor(const Assignment& line, const Assignment& assignment);

// The keys that the lines in `bytes`, a work file's, have for the same test as `assignment`, but for its own.
std::vector<std::string> otherKeysFor(const Assignment& assignment, std::string_view bytes);

// Throws InputError for a file whose start shows it to be something else. It need not exist.
void requireWorkFile(const std::filesystem::path& file);

// Throws InputError.
[[noreturn]] void refuseMissingWorkFile(const std::filesystem::path& file);

// The file as it was at one moment, a line at a time.
class WorkFileReading {
 public:
  // Throws InputError if the file is missing or unreadable.
  explicit WorkFileReading(std::filesystem::path path);
  WorkFileReading(const WorkFileReading&) = delete;
  WorkFileReading& operator=(const WorkFileReading&) = delete;
  ~WorkFileReading() = default;

  std::optional<TextLine> next() { return reader_.next(); }
  [[nodiscard]] LineReader place() const { return reader_; }
  void goTo(const LineReader& place) { reader_ = place; }
  [[nodiscard]] const std::shared_ptr<const std::string>& bytes() const { return bytes_; }

  // Whether the file has that line in that place even now. It reads no more than the line.
  [[nodiscard]] bool isStillThere(const TextLine& line) const;

 private:
  std::filesystem::path path_;
  std::shared_ptr<const std::string> bytes_;
  LineReader reader_;
};

// Whoever acts on what it reads here must hold the file's lock.
class WorkFile {
 public:
  explicit WorkFile(std::filesystem::path path) : path_(std::move(path)) {}

  // Calls `visit` for each line in turn while it returns true. Throws InputError if the file is missing.
  void forEachLine(const std::function<bool(const TextLine&, const WorkLine&)>& visit) const;

  // The lines that ask for this assignment.
  [[nodiscard]] std::vector<Assignment> linesFor(const Assignment& assignment) const;

  // Removes one of those lines, if there are `atLeast` so many: the first with the very same key, or else the
  // first. Every other byte stays as it was. Throws std::system_error.
  void remove(const Assignment& assignment, std::size_t atLeast = 1) const;

  // Likewise for all of them.
  void removeEach(const Assignment& assignment) const;

 private:
  std::filesystem::path path_;
};

}  // namespace culehmer
