// A verified proof waits beside its terms until its result is recorded, and then moves to the folder `proof`,
// from which it is uploaded. Where that refuses it, it is held in `proof-held`, so that its test can be
// tidied away like any other. Its name there has its MD5, by which it is checked before it moves on.
#pragma once

#include <filesystem>
#include <string_view>

#include "common/warn.h"
#include "saves/test_files.h"

namespace culehmer {

inline constexpr std::string_view kHeldProofs = "proof-held";

// Where it waits, or else where it would.
std::filesystem::path waitingProofOf(const TestFiles& files);

// Whether the proof that a result names by its `md5` is there, waiting or published. Throws InputError for a
// waiting proof that cannot be read, since it may be perfectly good.
bool isProofIntact(const TestFiles& files, unsigned power, std::string_view md5);

// Returns where the waiting proof has gone; nothing, if none was waiting. It never replaces another proof.
// Throws std::system_error.
std::filesystem::path publishOrHold(const TestFiles& files, unsigned power, std::string_view md5,
                                    const Warn& warn);

// Tries again with each that is held in the current folder. One that is refused again stays, without a word.
void publishHeldProofs(const Warn& say, const Warn& warn);

}  // namespace culehmer
