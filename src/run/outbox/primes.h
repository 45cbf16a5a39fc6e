// A prime must be impossible to miss, and a second test of it must owe nothing to the first.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/warn.h"
#include "run/outbox/finishing_note.h"

namespace culehmer {

std::filesystem::path primeFile(const std::filesystem::path& folder, std::uint64_t exponent);

// Adds the result to PRIME-<p>.txt, unless it is there. A failure is only a warning.
void writePrimeFile(const std::filesystem::path& folder, const FinishingNote& note, const Warn& warn);

// Lines for the screen.
std::vector<std::string> primeBanner(const Assignment& assignment);

// Whether the saves that `assignment` would go on from are those of a test that is over.
bool hasFinishedTest(const std::filesystem::path& folder, const Assignment& assignment,
                     const std::filesystem::path& resultsFile);

// For use before a test starts: moves the saves of any finished test of the same kind out of its way. Throws
// UnfitWork if they cannot be moved.
void setAsideEarlierTest(const std::filesystem::path& folder, const Assignment& assignment,
                         const std::filesystem::path& resultsFile, const Warn& say);

}  // namespace culehmer
