#include "saves/test_files.h"

#include <fmt/format.h>

#include <string_view>

namespace culehmer {
namespace {

using Path = TestFiles::Path;

// CUDALucas's names: a letter and the exponent.
Path lettered(const TestFiles& files, char letter) {
  return files.folder / fmt::format("{}{}", letter, files.exponent);
}

// Our own: M<p>.<extension>
Path extended(const TestFiles& files, std::string_view extension) {
  return files.folder / fmt::format("M{}.{}", files.exponent, extension);
}

Path extended(const TestFiles& files, WorkType type, std::string_view ending) {
  if (type == WorkType::kLl) return extended(files, "ll") += ending;
  return extended(files, type == WorkType::kPrp ? "prp" : "certifying") += ending;
}

}  // namespace

Path TestFiles::checkpoint(WorkType type) const {
  return type == WorkType::kLl ? lettered(*this, 'c') : extended(*this, type, "");
}

Path TestFiles::previousCheckpoint(WorkType type) const {
  return type == WorkType::kLl ? lettered(*this, 't') : extended(*this, type, "-old");
}

Path TestFiles::jacobiCheckpoint() const { return lettered(*this, 'j'); }

std::vector<Path> TestFiles::checkpoints(WorkType type) const {
  std::vector<Path> all = {checkpoint(type), previousCheckpoint(type)};
  if (type == WorkType::kLl) all.push_back(jacobiCheckpoint());
  return all;
}

Path TestFiles::archivedCheckpoint(WorkType type, const Path& archive, std::uint64_t iteration,
                                   std::uint64_t res64) const {
  const TestFiles archived{folder / archive, exponent};
  Path start = type == WorkType::kLl ? lettered(archived, 's') : archived.checkpoint(type);
  return start += fmt::format(".{}.{:016x}", iteration, res64);
}

Path TestFiles::floorFile(WorkType type) const { return extended(*this, type, "-lengths"); }
Path TestFiles::finishedMark(WorkType type) const { return extended(*this, type, "-finished"); }
Path TestFiles::takenOverMark(WorkType type) const { return extended(*this, type, "-taken-over"); }
Path TestFiles::proofTerms() const { return extended(*this, "residues"); }
Path TestFiles::spareProofTerms() const { return extended(*this, "residues-spare"); }
Path TestFiles::proofTermsList() const { return extended(*this, "residues-elsewhere"); }
Path TestFiles::verifiedProof() const { return proofTerms() / "verified"; }
Path TestFiles::spareVerifiedProof() const { return spareProofTerms() / "verified"; }

Path TestFiles::publishedProof(unsigned power, unsigned number) const {
  return folder / "proof" /
         fmt::format("{}-{}{}.proof", exponent, power, number == 1 ? "" : fmt::format("-{}", number));
}

Path TestFiles::certStart() const { return extended(*this, "cert"); }
Path TestFiles::finishingNote() const { return extended(*this, "finishing"); }
Path TestFiles::runningNote() const { return extended(*this, "running"); }
Path TestFiles::progressFolder() const { return folder / fmt::format("progress-{}", exponent); }

}  // namespace culehmer
