// Two files cannot change in one step, so the lines go by way of two more:
//   1. worktodo.txt.merged is made, empty
//   2. worktodo.add becomes worktodo.txt.adding
//   3. worktodo.txt.merged is filled, and becomes worktodo.txt
//   4. worktodo.txt.adding is removed
// After a kill, the lines of an .adding are in the work file if and only if there is no .merged.
#include "work/added_work.h"

#include <fmt/format.h>

#include <string>

#include "common/errors.h"
#include "common/io/disk.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "platform/durable_file.h"
#include "work/locks.h"
#include "work/work_file.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

fs::path addingFileOf(const fs::path& workFile) { return fs::path(workFile) += ".adding"; }

std::string bytesOf(const fs::path& file) { return readFile(file, kLargestTextFile).value_or(""); }

std::string joined(const fs::path& workFile, const fs::path& added) {
  requireWorkFile(workFile);
  requireWorkFile(added);
  std::string text = inEightBits(bytesOf(workFile), workFile.string());
  const std::string more = bytesOf(added);
  LineReader lines(more, added.string(), kAnyLineLength);
  const std::string_view lineEnd = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  if (!text.empty() && !text.ends_with('\n') && !text.ends_with('\r')) text += lineEnd;
  while (const auto line = lines.next()) text.append(line->text).append(lineEnd);
  if (text.size() > kLargestTextFile) {
    throw InputError(fmt::format("{} would take {} over the limit of {} bytes", added.string(),
                                 workFile.string(), kLargestTextFile));
  }
  return text;
}

class Merger {
 public:
  explicit Merger(const fs::path& workFile)
      : work_(fileBehind(workFile)), adding_(addingFileOf(workFile)), merged_(fs::path(work_) += ".merged") {}

  void begin(const fs::path& addFile) const {
    joined(work_, addFile);  // a file that cannot be taken in keeps its name
    writeMerged("");
    platform::flushFolderOf(merged_);
    platform::renameOver(addFile, adding_);
    platform::flushFolderOf(adding_);
  }

  void complete() const {
    if (!fs::exists(adding_)) return;
    if (fs::exists(merged_)) {
      writeMerged(joined(work_, adding_));
      moveIntoPlace(merged_, work_);
    }
    fs::remove(adding_);
    platform::flushFolderOf(adding_);
  }

 private:
  // One that a kill left may already have the permissions of a read-only work file.
  void writeMerged(std::string_view bytes) const {
    std::error_code ignored;
    fs::permissions(merged_, fs::perms::owner_write, fs::perm_options::add, ignored);
    platform::writeDurably(merged_, bytes);
  }

  fs::path work_;
  fs::path adding_;
  fs::path merged_;
};

}  // namespace

fs::path addFileOf(const fs::path& workFile) { return fs::path(workFile).replace_extension(".add"); }

bool hasAddedWork(const fs::path& workFile) {
  return fs::exists(addFileOf(workFile)) || fs::exists(addingFileOf(workFile));
}

bool takeInAddedWork(const fs::path& workFile) {
  const Merger merger(workFile);
  merger.complete();
  const fs::path addFile = addFileOf(workFile);
  if (lowerCase(workFile.extension().string()) == ".add") return true;
  // Taking a lock that a kill left here removes it. AutoPrimeNet would wait for it for ever.
  const bool hasLines = fs::exists(addFile);
  if (!hasLines && !looksLocked(addFile)) return true;
  const std::optional<Hold> lock = tryToLockFile(addFile);
  if (!lock) return !hasLines;
  if (fs::exists(addFile)) merger.begin(addFile);
  merger.complete();
  return true;
}

}  // namespace culehmer
