#include "primality/proving.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/hashes.h"
#include "math/proof_layout.h"
#include "primality/proof.h"

namespace culehmer {
namespace {

// Leaves no middles in `proof` if none that can be built holds.
void buildVerified(Proof& proof, const PrpTerm& last, const ProofStore& store, Calculator& calculator,
                   Supervisor& supervisor) {
  const TermSource terms = [&](std::uint64_t iteration) { return store.load(iteration); };
  // The first failure may be the card's slip. After that, a term must have been wrong when it was saved.
  for (int tries = 0; tries < 2; ++tries) {
    proof.parts = {buildProof(last, store.power(), terms, calculator)};
    if (proof.power() == 0 || proofHolds(proof, calculator) || calculator.isStopped()) return;
    supervisor.warn(fmt::format("the proof of power {} does not hold", proof.power()));
  }
  do {
    proof.parts.front().middles.pop_back();
  } while (proof.power() != 0 && !proofHolds(proof, calculator));
}

}  // namespace

unsigned chooseProofPower(const PrpCheckpoint& from, std::optional<unsigned> asked, const ProofStore& store,
                          Supervisor& supervisor) {
  const std::uint64_t exponent = from.term.exponent;
  const bool isNew = from.term.iteration == 0;
  const unsigned possible = isNew ? highestProofPower(exponent) : from.proofPower;
  if (asked && *asked > possible) {
    supervisor.warn(fmt::format("the proof's power can be at most {}, since the test is {}", possible,
                                isNew ? "so short" : "under way"));
  }
  if (asked || !isNew) return std::min(possible, asked.value_or(possible));

  const unsigned usual = usualProofPower(exponent);
  const unsigned affordable = store.affordablePower();
  if (affordable < usual) {
    supervisor.warn(fmt::format("the usual proof of power {} would take over half of the free disk", usual));
  }
  return std::min(usual, affordable);
}

std::optional<ProofReceipt> prove(const PrpTerm& last, const std::vector<std::string>& factors,
                                  ProofStore& store, const Workshop& workshop) {
  const unsigned planned = store.power();
  if (planned == 0) return ProofReceipt();
  Supervisor& supervisor = workshop.supervisor;
  supervisor.say(fmt::format("Building and verifying the proof of power {}.", planned));
  Proof proof{.exponent = last.exponent, .factors = factors};
  const bool finished = workshop.calculate(
      [&](Calculator& calculator) { buildVerified(proof, last, store, calculator, supervisor); }, planned);
  if (!finished) return std::nullopt;

  const std::string bytes = encodeProof(proof);
  if (proof.power() == 0 || !store.saveProof(bytes)) {
    supervisor.warn("the result goes without a proof");
    return ProofReceipt();
  }
  if (proof.power() < planned)
    supervisor.warn(fmt::format("the proof's power is lowered to {}", proof.power()));
  return ProofReceipt{.power = proof.power(), .md5 = inHex(md5(bytes))};
}

}  // namespace culehmer
