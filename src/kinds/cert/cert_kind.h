// The certification of someone else's proof, as a kind of work.
#pragma once

#include "kinds/kind.h"

namespace culehmer {

const Kind& certKind();

}  // namespace culehmer
