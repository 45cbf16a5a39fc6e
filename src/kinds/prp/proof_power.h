// Which proof a PRP test works towards. Whatever will cost it power is said at the start, while the user can
// still do something about it.
#pragma once

#include <optional>

#include "kinds/prp/proof_store.h"
#include "kinds/prp/prp_checkpoint.h"
#include "loop/user_link.h"

namespace culehmer {

// The power that is `asked` for, or else the usual one as far as the disk allows.
unsigned powerOfNewTest(std::uint64_t exponent, std::optional<unsigned> asked, ProofStore& store,
                        UserLink& user);

// That, or for a test that is under way the highest that it has had. Such a test can rise only to a power
// whose terms it has. Room is reserved for the terms to come.
unsigned chooseProofPower(const PrpCheckpoint& from, std::optional<unsigned> asked, ProofStore& store,
                          UserLink& user);

// The highest power whose terms take at most half of `freeBytes`.
unsigned affordableProofPower(std::uint64_t exponent, std::uint64_t freeBytes);

}  // namespace culehmer
