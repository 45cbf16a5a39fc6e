// Each is defined in its own folder.
#pragma once

#include "kinds/kind.h"

namespace culehmer {

const Kind& llKind();
const Kind& prpKind();
const Kind& certKind();
const Kind& pm1Kind();

}  // namespace culehmer
