// A prime must be impossible to miss.
#pragma once

#include <filesystem>

#include "kinds/kind.h"
#include "run/outbox/finishing_note.h"

namespace culehmer {

// Adds the result to PRIME-<p>.txt, unless it is there. A failure is only a warning.
void writePrimeFile(const std::filesystem::path& folder, const FinishingNote& note, const Kind& kind,
                    const Warn& warn);

void announceIfPrime(const FinishingNote& note, const Kinds& kinds, const Warn& say);

}  // namespace culehmer
