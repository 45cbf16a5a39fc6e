// Finishing a test changes the results file, the proofs, the work file and the checkpoints. A note of what is
// to be done goes to disk first, and each step can be repeated, so a kill anywhere still gives one result.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "kinds/kind.h"
#include "run/outbox/finishing_note.h"
#include "work/locks.h"
#include "work/results_index.h"

namespace culehmer {

// The proof that the result names has been lost or damaged. Nothing was recorded, the note is gone, and the
// saves are left, from which running the test again only builds the proof again.
class ProofLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Does whatever of the note is still undone, and then removes it. If the line's key has changed meanwhile,
// the result gets the new one. Returns where the proof is now, if this call has moved one.
//
// `queue` is the work file whose lines may still want the saves of a test from the command line.
//
// The note stays if it throws: StillLocked where `wait` gives up, and std::system_error or InputError where
// the disk refuses.
std::filesystem::path finish(const std::filesystem::path& folder, FinishingNote note, const Kinds& kinds,
                             ResultsIndex& results, const LockWait& wait,
                             const std::filesystem::path& queue = {});

// Whether the result has been recorded, wherever the user may have moved it since. Throws UnreadableFile.
bool hasResult(const FinishingNote& note, ResultsIndex& results);

void announceIfPrime(const FinishingNote& note, const Kinds& kinds, const Warn& say);

}  // namespace culehmer
