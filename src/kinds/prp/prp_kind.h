// The PRP test, as a kind of work.
#pragma once

#include "kinds/kind.h"

namespace culehmer {

const Kind& prpKind();

}  // namespace culehmer
