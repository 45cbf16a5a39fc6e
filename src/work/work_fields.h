// What follows the = of a work line. A mistake throws InputError.
#pragma once

#include <string_view>

#include "work/work_line.h"

namespace culehmer {

// Test= and DoubleCheck=, in any order as CUDALucas takes them.
Assignment parseLlFields(std::string_view text);

// PRP= and PRPDC=: [key,]k,b,n,c[,bits,saved[,base,type]][,"factors"], or [key,]n
WorkLine parsePrpFields(std::string_view text);

// Cert=: [key,]k,b,n,c,squarings
WorkLine parseCertFields(std::string_view text);

}  // namespace culehmer
