#include "saves/progress_file.h"

#include <fmt/format.h>

#include <string>
#include <vector>

#include "common/io/disk.h"
#include "common/text.h"
#include "saves/test_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// AutoPrimeNet insists on a block size and an error count for PRP, and uses neither.
std::string lineOf(const ProgressNote& note) {
  const bool isLl = note.type == WorkType::kLl;
  return fmt::format("OWL {} 13 N=1*2^{}-1 k={}{} time={:.3f}\n", isLl ? "LL" : "PRP", note.exponent,
                     note.iteration, isLl ? "" : fmt::format(" block=0 res64={:016x} err=0", note.res64),
                     note.elapsed.count());
}

// Leaves whatever the user may have put there.
void removeAllBut(const fs::path& kept, const fs::path& own, std::uint64_t exponent) {
  for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(own), {})) {
    const bool hasOurKind =
        file.extension() == ".ll" || file.extension() == ".prp" || file.extension() == ".draft";
    if (file != kept && hasOurKind && file.filename().string().starts_with(fmt::format("{}-", exponent)))
      fs::remove(file);
  }
}

}  // namespace

bool wantsProgressFiles(const fs::path& workFile) {
  constexpr std::string_view kStart = "worktodo-";
  const std::string stem = workFile.stem().string();
  return stem.starts_with(kStart) && isDigits(std::string_view(stem).substr(kStart.size()));
}

void writeProgressFile(const fs::path& folder, const ProgressNote& note) {
  const fs::path own = TestFiles{folder, note.exponent}.progressFolder();
  fs::create_directory(own);
  const fs::path file =
      own / fmt::format("{}-{}.{}", note.exponent, note.iteration, note.type == WorkType::kLl ? "ll" : "prp");
  replaceFile(file, lineOf(note));
  removeAllBut(file, own, note.exponent);
}

void removeProgressFiles(const fs::path& folder, std::uint64_t exponent) {
  const fs::path own = TestFiles{folder, exponent}.progressFolder();
  if (!fs::is_directory(own)) return;
  removeAllBut({}, own, exponent);
  if (fs::is_empty(own)) fs::remove(own);
}

}  // namespace culehmer
