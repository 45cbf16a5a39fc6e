// Each is defined in its own folder.
#pragma once

#include "kinds/kind.h"

namespace culehmer {

const Kind& llKind();
const Kind& prpKind();
const Kind& certKind();

}  // namespace culehmer
