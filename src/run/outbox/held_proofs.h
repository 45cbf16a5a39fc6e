// Where the folder `proof` refuses a proof, it is held in `proof-held`, so that its test can be finished and
// tidied away like any other. Its name there has its MD5, by which it is checked before it moves on.
#pragma once

#include <filesystem>
#include <string_view>

#include "common/warn.h"
#include "saves/test_files.h"

namespace culehmer {

inline constexpr std::string_view kHeldProofs = "proof-held";

// Returns where the waiting proof has gone; nothing, if none was waiting. Throws std::system_error.
std::filesystem::path publishOrHold(const TestFiles& files, unsigned power, std::string_view md5,
                                    const Warn& warn);

// Tries again with each that is held. One that is refused again stays, without a word.
void publishHeldProofs(const std::filesystem::path& folder, const Warn& say, const Warn& warn);

}  // namespace culehmer
