#include "run/outbox/held_proofs.h"

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "common/hashes.h"
#include "common/io/disk.h"
#include "common/text.h"
#include "saves/proof_publishing.h"
#include "work/locks.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// <p>-<power>-<md5>.proof
void publishHeld(const fs::path& folder, const fs::path& held, const Warn& say, const Warn& warn) {
  const std::string stem = held.stem().string();
  const std::vector<std::string_view> parts = split(stem, '-');
  if (held.extension() != ".proof" || parts.size() != 3) return;
  const auto exponent = wholeNumber(parts[0]);
  const auto power = wholeNumber(parts[1]);
  if (!exponent || !power) return;
  const std::optional<Hold> claim =
      tryToClaim(folder, *exponent, [](const std::string& /*saidByTheQueue*/) {});
  const std::optional<std::string> bytes = claim ? readFile(held, fs::file_size(held)) : std::nullopt;
  if (!bytes) return;
  if (inHex(md5(*bytes)) != parts[2]) {
    warn(fmt::format("{} is damaged; {}", held.string(), setAside(held)));
    return;
  }
  const fs::path published = publishProof({folder, *exponent}, static_cast<unsigned>(*power), held);
  say(fmt::format("The proof for M{} is now {}.", *exponent, published.string()));
}

}  // namespace

fs::path publishOrHold(const TestFiles& files, unsigned power, std::string_view md5, const Warn& warn) {
  try {
    return publishProof(files, power, waitingProofOf(files));
  } catch (const std::system_error& error) {
    fs::path held = files.folder / kHeldProofs / fmt::format("{}-{}-{}.proof", files.exponent, power, md5);
    fs::create_directory(held.parent_path());
    moveFile(waitingProofOf(files), held);
    warn(fmt::format("{}; the proof waits in {} until the folder \"proof\" can be written to", error.what(),
                     kHeldProofs));
    return held;
  }
}

void publishHeldProofs(const fs::path& folder, const Warn& say, const Warn& warn) {
  std::error_code ignored;
  for (const fs::path& held :
       std::vector<fs::path>(fs::directory_iterator(folder / kHeldProofs, ignored), {})) {
    try {
      publishHeld(folder, held, say, warn);
    } catch (const std::runtime_error&) {
      continue;  // the user was told when it was first refused
    }
  }
  if (fs::is_empty(folder / kHeldProofs, ignored)) fs::remove(folder / kHeldProofs, ignored);
}

}  // namespace culehmer
