#include "kinds/takeover/candidates.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "common/io/disk.h"
#include "kinds/takeover/unusable_saves.h"

namespace culehmer {
namespace fs = std::filesystem;

Candidates::Candidates(TestFiles files, WorkType type, const std::function<std::uint64_t()>& ownIteration,
                       UserLink& user)
    : files_(std::move(files)),
      type_(type),
      user_(user),
      theirs_(files_.folder, files_.exponent),
      saves_(theirs_.saves(type)),
      whyFrom0_(unusableSaves(files_, type)) {
  if (saves_.empty() && whyFrom0_.empty()) return;
  if (const std::uint64_t own = ownIteration(); own != 0) {
    noteIfTheirsIsFurther(own);
    saves_.clear();
    whyFrom0_.clear();
  }
  if (saves_.empty()) return;

  // Their files outlive our test, and a second test that went on from them would be no check of the first.
  if (const fs::path mark = files_.takenOverMark(type); fs::exists(mark)) {
    whyFrom0_.push_back(
        fmt::format("{} belongs to a test that has been taken over before (delete {} to take it again)",
                    theirs_.nameOf(saves_.front().path), mark.filename().string()));
    saves_.clear();
  } else {
    whyFrom0_.emplace_back("no save of PRPLL's or gpuowl's is sound");
  }
}

void Candidates::tookOver(const OwlFile& save, bool isSaved) const {
  const std::string name = theirs_.nameOf(save.path);
  if (!isSaved)
    throw std::runtime_error(fmt::format("{} cannot be taken over until a checkpoint can be written", name));
  const std::string line = fmt::format("Took over M{} at iteration {}, from {}.", files_.exponent,
                                       save.iteration.value_or(0), name);
  replaceFile(files_.takenOverMark(type_), line + '\n');
  user_.say(line + " That file stays as it is.");
}

void Candidates::tookNothing() const {
  for (const std::string& why : whyFrom0_) {
    user_.warn(fmt::format("{}, so M{} starts from iteration 0", why, files_.exponent));
  }
}

void Candidates::noteIfTheirsIsFurther(std::uint64_t ownIteration) const {
  const auto further =
      std::ranges::find_if(saves_, [&](const OwlFile& save) { return save.iteration > ownIteration; });
  if (further == saves_.end()) return;
  std::vector<fs::path> inTheWay = files_.checkpoints(type_);
  inTheWay.push_back(files_.takenOverMark(type_));
  std::vector<std::string> names;
  for (const fs::path& file : inTheWay) {
    if (fs::exists(file)) names.push_back(file.filename().string());
  }
  user_.warn(fmt::format(
      "{} is further on than our own checkpoint, of iteration {}; to go on from it instead, stop and "
      "delete {}",
      theirs_.nameOf(further->path), ownIteration, fmt::join(names, ", ")));
}

}  // namespace culehmer
