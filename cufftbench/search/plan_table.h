// --print-plans: measures the rows of the built-in tables afresh.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cufftbench/measure/measurement.h"

namespace culehmer {

// The rows that the family's table should have for one length, as source code. `best` is that length's
// fastest plan, with the limit that it is taken to have so far. Throws WrongResult.
std::vector<std::string> measureTableRows(const std::shared_ptr<gpu::Device>& device, const Rating& best);

}  // namespace culehmer
