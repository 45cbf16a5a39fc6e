// The file beside a checkpoint that says which lengths have proved too short, and on which engine.
// CUDALucas's layout has no room for engines' names.
#pragma once

#include <string>
#include <string_view>

#include "common/length_floor.h"

namespace culehmer {

// Neither takes in `ofAll`.
std::string encodeFloor(const LengthFloor& floor);

// Throws InputError, whose message completes "the file ...".
LengthFloor decodeFloor(std::string_view bytes);

}  // namespace culehmer
