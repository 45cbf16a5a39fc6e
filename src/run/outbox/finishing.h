// Finishing a test changes the results file, the proofs, the work file and the checkpoints. A note of what is
// to be done goes to disk first, and each step can be repeated, so a kill anywhere still gives one result.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "run/outbox/finishing_note.h"
#include "work/locks.h"

namespace culehmer {

// The proof that the result names has been lost or damaged. Nothing was recorded, the note is gone, and the
// saves are left, from which running the test again only builds the proof again.
class ProofLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Recorded {
  std::filesystem::path proof;  // where that is now; empty if there is none, or an earlier run moved it
};

// Does whatever of the note is still undone, and then removes it. Nothing if a stop was requested during a
// wait for a lock. The note then stays, as it does where the disk refuses: that throws std::system_error or
// InputError.
//
// If the line's key has changed meanwhile, the result gets the new one, but never one of `otherKeys`: those
// of the other lines that asked for the same test when it began.
[[nodiscard]] std::optional<Recorded> finish(const std::filesystem::path& folder, FinishingNote note,
                                             const LockWait& wait,
                                             const std::vector<std::string>& otherKeys = {});

bool hasResult(const FinishingNote& note);

}  // namespace culehmer
