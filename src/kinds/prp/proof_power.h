// Which proof a PRP test works towards. Whatever will cost it power is said at the start, while the user can
// still do something about it.
#pragma once

#include <optional>

#include "kinds/prp/proof_store.h"
#include "kinds/prp/prp_checkpoint.h"
#include "loop/user_link.h"

namespace culehmer {

// The power that is `asked` for. Else, for a new test, the usual one as far as the disk allows; and for one
// that is under way, the highest that it has had. Such a test can rise only to a power whose terms it has.
unsigned chooseProofPower(const PrpCheckpoint& from, std::optional<unsigned> asked, const ProofStore& store,
                          UserLink& user);

// The highest power whose terms take at most half of `freeBytes`.
unsigned affordableProofPower(std::uint64_t exponent, std::uint64_t freeBytes);

}  // namespace culehmer
