// What becomes of a test's saves once its result is recorded. Each of these can be cut off and repeated, and
// throws std::system_error.
#pragma once

#include <filesystem>
#include <vector>

#include "common/warn.h"
#include "saves/test_files.h"

namespace culehmer {

// The folders, and then the files, which may list them. They need not exist.
std::vector<std::filesystem::path> namesOf(const TestSaves& saves);

void removeSaves(const TestSaves& saves);

// A prime's saves stay instead, for others to verify it from. This marks them as those of a test that is
// over.
void markFinished(const TestSaves& saves);

// `hasPrimeResult` says whether the folder has a result of such a test that found a prime.
bool isFinished(const TestSaves& saves, bool hasPrimeResult);

// For use before a test starts. A finished test's saves get ".test1" after their names, or the next number,
// so that the new test takes nothing from them and replaces none of them.
void setAsideFinishedTest(const TestSaves& saves, bool hasPrimeResult, const Warn& warn);

}  // namespace culehmer
