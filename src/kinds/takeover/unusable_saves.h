// Saves of an exponent that its test cannot go on from, though the user may well expect it to.
#pragma once

#include <string>
#include <vector>

#include "common/work_type.h"
#include "saves/test_files.h"

namespace culehmer {

// Prime95's, Mlucas's, and any of the other kind of test. Each is described as "p86243 is a save of ...".
std::vector<std::string> unusableSaves(const TestFiles& files, WorkType type);

}  // namespace culehmer
