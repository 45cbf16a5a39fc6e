// What becomes of a test's saves once its result is recorded. Each of these can be cut off and repeated, and
// throws std::system_error.
#pragma once

#include <filesystem>
#include <vector>

#include "common/warn.h"
#include "saves/test_files.h"

namespace culehmer {

// The files and folders that such a test may have. They need not exist.
std::vector<std::filesystem::path> savesOf(const TestFiles& files, WorkType type);

// The checkpoints, the proof's terms on any disk, and a certification's start value.
void removeSaves(const TestFiles& files, WorkType type);

// A prime's saves stay instead, for others to verify it from. This marks them as those of a test that is
// over.
void markFinished(const TestFiles& files, WorkType type);

// For use before a test starts. Saves that are so marked get ".test1" after their names, or the next number,
// so that the new test takes nothing from them and replaces none of them.
void setAsideFinishedTest(const TestFiles& files, WorkType type, const Warn& warn);

}  // namespace culehmer
