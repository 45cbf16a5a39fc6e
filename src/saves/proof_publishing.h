// A verified proof waits beside its terms until its result is recorded, and then moves to the folder `proof`,
// from which it is uploaded.
#pragma once

#include <filesystem>
#include <string_view>

#include "saves/test_files.h"

namespace culehmer {

// Where it waits, or else where it would.
std::filesystem::path waitingProofOf(const TestFiles& files);

// Whether the proof that a result names by its `md5` is there, waiting or published. Throws InputError for a
// waiting proof that cannot be read, since it may be perfectly good.
bool isProofIntact(const TestFiles& files, unsigned power, std::string_view md5);

// Moves the proof that is `waiting`, and returns its new name; nothing, if none is waiting. It never replaces
// another proof. Throws std::system_error.
std::filesystem::path publishProof(const TestFiles& files, unsigned power,
                                   const std::filesystem::path& waiting);

}  // namespace culehmer
