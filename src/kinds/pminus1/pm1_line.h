// What work lines say about P−1. A mistake throws InputError.
#pragma once

#include <string_view>

#include "work/work_line.h"

namespace culehmer {

inline constexpr std::string_view kChosenBoundsKeyword = "Pfactor";
inline constexpr std::string_view kGivenBoundsKeyword = "Pminus1";

// Fills in `assignment` from a line with one of those keywords, or from a bare exponent with none.
WorkLine readFactoringLine(const LineParts& line, Assignment assignment);

// For a test's line that asks for P−1 first. Whatever stands for the bits or the tests that are saved, it
// gets its test: if one is no number, the usual is taken.
void askForFactoringFirst(const LineParts& line, std::string_view bits, std::string_view testsSaved,
                          Assignment& assignment);

}  // namespace culehmer
