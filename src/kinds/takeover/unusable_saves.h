// Saves of an exponent that its test cannot go on from, though the user may well expect it to.
#pragma once

#include <string>
#include <vector>

#include "common/warn.h"
#include "saves/test_files.h"

namespace culehmer {

// For a test that starts from iteration 0: gives the `reasons`, and names each save of a program whose files
// we only recognise.
void warnOfFreshStart(const TestFiles& files, std::vector<std::string> reasons, const Warn& warn);

}  // namespace culehmer
