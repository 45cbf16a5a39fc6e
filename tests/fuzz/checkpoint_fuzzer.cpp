#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "common/errors.h"
#include "common/hashes.h"
#include "fuzzer.h"
#include "kinds/ll/ll_checkpoint.h"
#include "kinds/pminus1/pm1_checkpoint.h"
#include "kinds/prp/prp_checkpoint.h"

namespace culehmer::test {
namespace {

void tryToLoad(const std::string& bytes, std::uint32_t exponent) {
  try {
    const LlCheckpoint checkpoint = decodeLlCheckpoint(bytes, exponent);
    const LlTerm& term = checkpoint.term;
    require(term.shift < exponent && term.iteration <= lastIteration(exponent), "the position is possible");
    const LlCheckpoint again = decodeLlCheckpoint(encodeCheckpoint(checkpoint), exponent);
    require(again.term.shifted == term.shifted && again.errors == checkpoint.errors &&
                again.elapsed == checkpoint.elapsed && res64(again.term) == res64(term),
            "what is loaded can be saved");
    if (!isStuck(term)) passesJacobiCheckForGood(term);
  } catch (const InputError& refusal) {
    requireOneLine(refusal.what());
  }
}

void tryToLoadPrp(const std::string& bytes) {
  try {
    const PrpCheckpoint checkpoint = decodePrpCheckpoint(bytes, 1277);
    require(decodeProofTerm(encodeProofTerm(checkpoint.term), 1277).value == checkpoint.term.value,
            "what is loaded can be saved");
  } catch (const InputError& refusal) {
    requireOneLine(refusal.what());
  }
}

void tryToLoadPm1(const std::string& bytes) {
  try {
    const Pm1Checkpoint checkpoint = decodePm1Checkpoint(bytes, 1289);
    require(decodePm1Checkpoint(encodeCheckpoint(checkpoint), 1289).coverage == checkpoint.coverage,
            "what is loaded can be saved");
  } catch (const InputError& refusal) {
    requireOneLine(refusal.what());
  }
}

void fuzz(std::string bytes) {
  tryToLoadPm1(bytes + fmt::format("{:08x}", checkpointChecksum(bytes)));
  tryToLoadPrp(bytes);
  tryToLoadPrp(bytes + fmt::format("{:08x}", checkpointChecksum(bytes)));
  tryToLoad(bytes, 1277);
  if (bytes.size() < 40) return;

  // A fuzzer would never guess the checksum, and so never see what lies behind it.
  const std::uint32_t checksum = checkpointChecksum(bytes.substr(0, bytes.size() - 4));
  std::memcpy(&bytes[bytes.size() - 4], &checksum, 4);
  std::uint32_t exponent = 0;
  std::memcpy(&exponent, &bytes[bytes.size() - 40], 4);
  tryToLoad(bytes, std::max(exponent, 2U));
}

}  // namespace
}  // namespace culehmer::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  culehmer::test::fuzz(std::string(culehmer::test::asText(data, size)));
  return 0;
}
