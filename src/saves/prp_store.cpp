#include "saves/prp_store.h"

#include <fmt/core.h>

#include <utility>

#include "common/errors.h"
#include "math/mersenne.h"

namespace culehmer {
namespace fs = std::filesystem;

PrpStore::PrpStore(const fs::path& folder, std::uint64_t exponent, WorkType type, Warn warn)
    : newest_(folder / fmt::format("M{}.{}", exponent, type == WorkType::kCert ? "certifying" : "prp")),
      files_(newest_, fs::path(newest_) += "-old", std::move(warn)) {}

std::optional<PrpCheckpoint> PrpStore::load(const PrpTerm& first, std::uint64_t lastIteration) const {
  std::optional<PrpCheckpoint> newest;
  files_.load([&](std::string_view bytes) {
    PrpCheckpoint saved = decodePrpCheckpoint(bytes, first.exponent);
    if (saved.origin != low64(first.value)) throw InputError("comes from another start value");
    if (saved.term.iteration > lastIteration) throw InputError("is past the last iteration");
    if (!newest) newest = std::move(saved);
  });
  return newest;
}

void PrpStore::saveCopy(const PrpCheckpoint& checkpoint, const fs::path& archive) {
  const std::string name = fmt::format("{}.{}.{:016x}", newest_.filename().string(),
                                       checkpoint.term.iteration, low64(checkpoint.term.value));
  files_.saveAs(newest_.parent_path() / archive / name, encodePrpCheckpoint(checkpoint));
}

}  // namespace culehmer
