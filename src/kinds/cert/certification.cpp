#include "kinds/cert/certification.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/hashes.h"
#include "kinds/prp/prp_history.h"
#include "kinds/takeover/unusable_saves.h"
#include "math/term_seal.h"

namespace culehmer {
namespace {

constexpr std::string_view kStartExtension = "cert";

// PrimeNet reads the digest as a number, lowest byte first.
std::string hashOf(const PrpTerm& last) {
  std::string digest = sha3(Mersenne(last.exponent).toBytes(last.value));
  requireIntact(last);
  std::ranges::reverse(digest);
  return inHex(digest);
}

}  // namespace

TestSaves certSaves(const TestFiles& files) {
  TestSaves saves = usualSaves(files, "Cert", "certifying", peekPrpCheckpoint);
  saves.otherFiles = {files.named(kStartExtension)};
  return saves;
}

PrpTerm readCertStart(const std::filesystem::path& folder, std::uint64_t exponent) {
  const Mersenne ring(exponent);
  const std::filesystem::path file = TestFiles{folder, exponent}.named(kStartExtension);
  const std::optional<std::string> bytes = readFile(file, ring.byteCount());
  if (!bytes) throw InputError(fmt::format("the start value {} is missing", file.string()));
  std::optional<mpz_class> value = ring.fromBytes(*bytes);
  if (!value || *value == 0) {
    throw InputError(fmt::format("the start value {} is not {} bytes that hold a residue other than 0",
                                 file.string(), ring.byteCount()));
  }
  return sealed(PrpTerm{.exponent = exponent, .iteration = 0, .value = std::move(*value)});
}

std::optional<Finished<CertResult>> runCertification(const PrpTerm& first, std::uint64_t squarings,
                                                     PrpStore& store, EngineSource& engines, UserLink& user) {
  PrpHistory history(first, squarings, {.checkpoints = &store});
  history.setProofPower(0);
  if (history.lastGoodIteration() == 0) warnOfFreshStart(store.saves().files, {}, user.warner());
  TestLoop loop(history.plan(store.saves().kind), history, engines, user);
  user.say(fmt::format("Certification of M{}, by {} squarings.", first.exponent, squarings));
  CertResult result{.exponent = first.exponent, .squarings = squarings};
  const auto takeHash = [&] {
    result.hash = hashOf(history.checked().term);
    return true;
  };
  if (!loop.run(takeHash)) return std::nullopt;
  return loop.finished(std::move(result));
}

}  // namespace culehmer
