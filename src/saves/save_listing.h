// Which tests have left files in a folder, going by their names. Nothing here changes a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "saves/test_files.h"

namespace culehmer {

// The exponents that have such a file, as in `exponentsWith(folder, &TestFiles::runningNote)`, in order.
std::vector<std::uint64_t> exponentsWith(const std::filesystem::path& folder,
                                         std::filesystem::path (TestFiles::*file)() const);

struct SaveGroup {
  enum class State : std::uint8_t {
    kUnfinished,  // a test would go on from them
    kFinished,    // kept from a test that is over, as a prime's are
    kRejected,    // found to be damaged or wrong
  };

  std::uint64_t exponent = 0;
  std::string_view kind;
  State state = State::kUnfinished;
  std::vector<std::filesystem::path> names{};  // of files and folders, with any on another disk
  std::uint64_t bytes = 0;
};

// All saves in `folder`, but for those of the unfinished tests that `isWanted`.
std::vector<SaveGroup> unwantedSaves(
    const std::filesystem::path& folder,
    const std::function<std::vector<TestSaves>(const TestFiles&)>& ofEachKind,
    const std::function<bool(std::uint64_t exponent, std::string_view kind)>& isWanted);

}  // namespace culehmer
