#include "saves/save_listing.h"

#include <map>
#include <optional>
#include <set>
#include <string>

#include "common/text.h"
#include "saves/finished_saves.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

using State = SaveGroup::State;
using Names = std::set<fs::path>;

// Each of our names is a letter and the exponent, and then perhaps a dot and more.
std::map<std::uint64_t, Names> namesByExponent(const fs::path& folder) {
  std::map<std::uint64_t, Names> names;
  for (const fs::path& entry : fs::directory_iterator(folder.empty() ? "." : folder)) {
    const std::string name = entry.filename().string();
    if (const auto exponent = wholeNumber(name.substr(1, name.find('.') - 1)))
      names[*exponent].insert(folder / entry.filename());
  }
  return names;
}

// Nothing unless `name` is `save`, or that with one of our endings.
std::optional<State> stateOf(const std::string& name, const std::string& save, State plain) {
  if (name == save || name == save + ".draft") return plain;
  if (!name.starts_with(save + '.')) return std::nullopt;
  const std::string last = name.substr(name.rfind('.'));
  if (last.starts_with(".bad")) return State::kRejected;
  return last.starts_with(".test") ? std::optional(State::kFinished) : std::nullopt;
}

// What goes away meanwhile counts as nothing.
std::uint64_t bytesIn(const fs::path& name) {
  std::error_code gone;
  const auto sizeOf = [&](const fs::path& file) {
    const std::uint64_t size = fs::file_size(file, gone);
    return gone ? 0 : size;
  };
  std::uint64_t bytes = sizeOf(name);
  for (const fs::path& file : fs::directory_iterator(name, gone)) bytes += sizeOf(file);
  return bytes;
}

std::map<State, Names> sortedByState(const TestSaves& saves, const Names& names) {
  const State plain = names.contains(saves.finishedMark()) ? State::kFinished : State::kUnfinished;
  std::map<State, Names> sorted;
  for (const fs::path& save : namesOf(saves)) {
    if (names.contains(save.parent_path())) continue;  // it counts with its folder
    const bool isElsewhere = save.parent_path() != saves.files.folder;
    if (std::error_code unreachable; isElsewhere && fs::exists(save, unreachable)) sorted[plain].insert(save);
    for (const fs::path& name : names) {
      if (const auto state = stateOf(name.string(), save.string(), plain)) sorted[*state].insert(name);
    }
  }
  return sorted;
}

}  // namespace

std::vector<std::uint64_t> exponentsWith(const fs::path& folder, fs::path (TestFiles::*file)() const) {
  std::vector<std::uint64_t> exponents;
  for (const auto& [exponent, names] : namesByExponent(folder)) {
    if (names.contains(std::invoke(file, TestFiles{folder, exponent}))) exponents.push_back(exponent);
  }
  return exponents;
}

std::vector<SaveGroup> unwantedSaves(
    const fs::path& folder, const std::function<std::vector<TestSaves>(const TestFiles&)>& ofEachKind,
    const std::function<bool(std::uint64_t, std::string_view)>& isWanted) {
  std::vector<SaveGroup> groups;
  for (const auto& [exponent, all] : namesByExponent(folder)) {
    for (const TestSaves& saves : ofEachKind({folder, exponent})) {
      for (const auto& [state, names] : sortedByState(saves, all)) {
        if (state == State::kUnfinished && isWanted(exponent, saves.kind)) continue;
        SaveGroup& group =
            groups.emplace_back(SaveGroup{exponent, saves.kind, state, {names.begin(), names.end()}});
        for (const fs::path& name : names) group.bytes += bytesIn(name);
      }
    }
  }
  return groups;
}

}  // namespace culehmer
