// The fields that several kinds of work line have in common. A mistake throws InputError.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "work/work_line.h"

namespace culehmer {

using Fields = std::vector<std::string_view>;

// Puts the key and the FFT length in `assignment`, wherever they stand. Returns the other fields, which may
// have only these `characters`.
Fields takeKeyAndLength(std::string_view text, std::string_view characters, Assignment& assignment);

// As that, for k,b,n,c, which stand for k · b^n + c, and what follows them.
Fields positionalFields(std::string_view text, Assignment& assignment);

// Nothing if the first four of those make a Mersenne number.
std::optional<RefusedLine> refusalOfForm(const Fields& fields);

// Takes the quoted list of known factors, and the comma before it, off the end of `text`.
Fields takeFactors(std::string_view& text);

}  // namespace culehmer
