#include "kinds/takeover/owl_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "common/text.h"
#include "saves/checkpoint_store.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// The k of <prefix><k><suffix>.
std::optional<std::uint64_t> numberBetween(std::string_view name, std::string_view prefix,
                                           std::string_view suffix) {
  if (!name.starts_with(prefix)) return std::nullopt;
  name.remove_prefix(prefix.size());
  return name.ends_with(suffix) ? wholeNumber(name.substr(0, name.size() - suffix.size())) : std::nullopt;
}

std::optional<std::uint64_t> iterationInName(std::string_view name, const std::string& p, OwlTest test) {
  if (test == OwlTest::kLl) return numberBetween(name, p + "-", ".ll");
  const auto ofPrpll = numberBetween(name, p + "-", ".prp");
  return ofPrpll ? ofPrpll : numberBetween(name, "", ".owl");
}

bool isNameWithoutIteration(std::string_view name, const std::string& p, OwlTest test) {
  if (test == OwlTest::kLl) return name == p + ".ll.owl" || name == p + "-old.ll.owl";
  return name == p + "-unverified.prp" || name == "unverified.prp" || name == p + ".owl" ||
         name == p + "-old.owl";
}

std::optional<std::uint64_t> iterationInHeader(const fs::path& file) try {
  const auto header = parseOwlHeader(readEnds(file).value_or(FileEnds()).start);
  return header ? std::optional(header->iteration) : std::nullopt;
} catch (const UnreadableFile&) {
  return std::nullopt;  // reading the save says why
}

}  // namespace

std::vector<OwlFile> OwlFiles::allSaves(OwlTest test) const {
  const std::string p = std::to_string(exponent_);
  std::vector<OwlFile> found;
  for (const std::string& own : {p, "ll-" + p}) {
    for (const fs::path& file : entriesIn(folder_ / own)) {
      const std::string name = file.filename().string();
      // In this order, since <p>.owl also has the form <k>.owl.
      if (isNameWithoutIteration(name, p, test)) {
        found.push_back({file, iterationInHeader(file)});
      } else if (const auto iteration = iterationInName(name, p, test)) {
        found.push_back({file, iteration, true});
      }
    }
  }
  std::ranges::sort(found, std::greater(), [](const OwlFile& save) {
    return std::tuple(save.iteration.value_or(UINT64_MAX), save.path);
  });
  return found;
}

std::vector<OwlFile> OwlFiles::saves(OwlTest test) const {
  std::vector<OwlFile> found = allSaves(test);
  std::erase_if(found,
                [&](const OwlFile& save) { return save.iteration == 0 || save.iteration > exponent_; });
  return found;
}

std::optional<OwlSave> OwlFiles::read(const OwlFile& save, OwlTest test, const Warn& warn) const {
  try {
    OwlSave contents = decodeOwlSave(readSave(save.path).value_or(""), exponent_, test);
    // No checksum of PRPLL's covers the first line.
    if (contents.header.iteration != save.iteration)
      throw InputError("is of another iteration than its name");
    if (test == OwlTest::kLl && !save.isNamedForIt && !contents.header.blake2b)
      throw InputError("has nothing to vouch for its iteration");
    return contents;
  } catch (const UnreadableFile&) {
    throw;
  } catch (const InputError& damage) {
    warn(fmt::format("the save {} {}, and is not used", nameOf(save.path), damage.what()));
    return std::nullopt;
  }
}

mpz_class OwlFiles::proofTerm(std::uint64_t iteration) const {
  const fs::path file = folder_ / std::to_string(exponent_) / "proof" / std::to_string(iteration);
  try {
    const std::optional<std::string> bytes = readSave(file);
    if (!bytes) throw InputError("is not there");
    return decodeOwlProofTerm(*bytes, exponent_);
  } catch (const InputError& damage) {
    throw InputError(fmt::format("{} {}", nameOf(file), damage.what()));
  }
}

std::optional<PrpTerm> OwlFiles::proofTermUpTo(std::uint64_t iteration) const try {
  std::uint64_t last = 0;
  for (const fs::path& file : entriesIn(folder_ / std::to_string(exponent_) / "proof")) {
    const std::uint64_t number = wholeNumber(file.filename().string()).value_or(0);
    if (number <= iteration) last = std::max(last, number);
  }
  return PrpTerm{exponent_, last, proofTerm(last)};
} catch (const InputError&) {
  return std::nullopt;
}

std::string OwlFiles::nameOf(const fs::path& file) const {
  return (folder_.empty() ? file : file.lexically_relative(folder_)).generic_string();
}

}  // namespace culehmer
