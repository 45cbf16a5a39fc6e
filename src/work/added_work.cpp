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

fs::path mergedFileOf(const fs::path& workFile) { return fileBehind(workFile) += ".merged"; }

std::string joined(const fs::path& workFile, const fs::path& added, const Grammar& grammar) {
  std::string text = inEightBits(WorkFile(workFile, grammar).bytes(), workFile.string());
  const WorkFile more(added, grammar);
  more.requireWork();
  LineReader lines = more.lines();
  const std::string_view lineEnd = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  if (!text.empty() && !text.ends_with('\n') && !text.ends_with('\r')) text += lineEnd;
  while (const auto line = lines.next()) text.append(line->text).append(lineEnd);
  if (text.size() > kLargestTextFile) {
    throw InputError(fmt::format("{} would take {} over the limit of {} bytes", added.string(),
                                 workFile.string(), kLargestTextFile));
  }
  return text;
}

// One that a kill left may already have the permissions of a read-only work file.
void writeMerged(const fs::path& workFile, std::string_view bytes) {
  std::error_code ignored;
  fs::permissions(mergedFileOf(workFile), fs::perms::owner_write, fs::perm_options::add, ignored);
  platform::writeDurably(mergedFileOf(workFile), bytes);
}

void beginMove(const fs::path& workFile, const Grammar& grammar) {
  joined(workFile, addFileOf(workFile), grammar);  // a file that cannot be taken in keeps its name
  writeMerged(workFile, "");
  platform::flushFolderOf(mergedFileOf(workFile));
  platform::renameOver(addFileOf(workFile), addingFileOf(workFile));
  platform::flushFolderOf(workFile);
}

void completeMove(const fs::path& workFile, const Grammar& grammar) {
  if (!fs::exists(addingFileOf(workFile))) return;
  if (fs::exists(mergedFileOf(workFile))) {
    writeMerged(workFile, joined(workFile, addingFileOf(workFile), grammar));
    moveIntoPlace(mergedFileOf(workFile), fileBehind(workFile));
  }
  removeFile(addingFileOf(workFile));
  platform::flushFolderOf(workFile);
}

}  // namespace

fs::path addFileOf(const fs::path& workFile) { return fs::path(workFile).replace_extension(".add"); }

bool hasAddedWork(const fs::path& workFile) {
  return fs::exists(addFileOf(workFile)) || fs::exists(addingFileOf(workFile));
}

fs::path fileOfLinesOnTheirWay(const fs::path& workFile) {
  std::error_code ignored;
  return fs::exists(mergedFileOf(workFile), ignored) ? addingFileOf(workFile) : fs::path();
}

bool takeInAddedWork(const fs::path& workFile, const Grammar& grammar) {
  completeMove(workFile, grammar);
  const fs::path addFile = addFileOf(workFile);
  if (lowerCase(workFile.extension().string()) == ".add") return true;
  // Taking a lock that a kill left here removes it. AutoPrimeNet would wait for it for ever.
  const bool hasLines = fs::exists(addFile);
  if (!hasLines && !lockInTheWay(addFile)) return true;
  const std::optional<Hold> lock = tryToLockFile(addFile);
  if (!lock) return !hasLines;
  if (fs::exists(addFile)) beginMove(workFile, grammar);
  completeMove(workFile, grammar);
  return true;
}

}  // namespace culehmer
