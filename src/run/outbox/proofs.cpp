#include "run/outbox/proofs.h"

#include <fmt/format.h>

#include <stdexcept>
#include <system_error>
#include <vector>

#include "common/hashes.h"
#include "common/io/disk.h"
#include "common/text.h"
#include "work/locks.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// Empty if there is no such file. Throws InputError.
std::string md5Of(const fs::path& file) {
  const std::optional<std::string> bytes = readFile(file, UINT64_MAX);
  return bytes ? inHex(md5(*bytes)) : "";
}

bool hasMd5(const fs::path& file, std::string_view md5) {
  try {
    return md5Of(file) == md5;
  } catch (const InputError&) {
    return false;
  }
}

// A link that leads nowhere takes its name too.
bool isTaken(const fs::path& name) {
  std::error_code unreachable;
  return fs::exists(fs::symlink_status(name, unreachable));
}

// The first name that is free, or has this very proof.
fs::path placeFor(const TestFiles& files, unsigned power, std::string_view md5) {
  for (unsigned number = 1;; ++number) {
    fs::path name = files.publishedProof(power, number);
    if (!isTaken(name) || hasMd5(name, md5)) return name;
  }
}

fs::path publish(const fs::path& proof, const TestFiles& files, unsigned power, std::string_view md5) {
  fs::path published = placeFor(files, power, md5);
  fs::create_directories(published.parent_path());
  moveFile(proof, published);
  return published;
}

// <p>-<power>-<md5>.proof
void publishHeld(const fs::path& held, const Warn& say, const Warn& warn) {
  const std::string stem = held.stem().string();
  const std::vector<std::string_view> parts = split(stem, '-');
  if (held.extension() != ".proof" || parts.size() != 3) return;
  const auto exponent = wholeNumber(parts[0]);
  const auto power = wholeNumber(parts[1]);
  if (!exponent || !power) return;
  const std::optional<Hold> claim = tryToClaim({}, *exponent);
  const std::string md5 = claim ? md5Of(held) : "";
  if (md5 == parts[2]) {
    const fs::path published = publish(held, {{}, *exponent}, static_cast<unsigned>(*power), md5);
    say(fmt::format("The proof for M{} is now {}.", *exponent, published.string()));
  } else if (!md5.empty()) {
    warn(fmt::format("{} is damaged; {}", held.string(), setAside(held)));
  }
}

}  // namespace

fs::path waitingProofOf(const TestFiles& files) {
  return isTaken(files.spareVerifiedProof()) ? files.spareVerifiedProof() : files.verifiedProof();
}

bool isProofIntact(const TestFiles& files, unsigned power, std::string_view md5) {
  if (isTaken(waitingProofOf(files))) return md5Of(waitingProofOf(files)) == md5;
  return isTaken(placeFor(files, power, md5));
}

fs::path publishOrHold(const TestFiles& files, unsigned power, std::string_view md5, const Warn& warn) {
  if (!fs::exists(waitingProofOf(files))) return {};
  try {
    return publish(waitingProofOf(files), files, power, md5);
  } catch (const std::system_error& error) {
    fs::path held = files.folder / kHeldProofs / fmt::format("{}-{}-{}.proof", files.exponent, power, md5);
    fs::create_directory(held.parent_path());
    moveFile(waitingProofOf(files), held);
    warn(fmt::format("{}; the proof waits in {} until the folder \"proof\" can be written to", error.what(),
                     kHeldProofs));
    return held;
  }
}

void publishHeldProofs(const Warn& say, const Warn& warn) {
  for (const fs::path& held : entriesIn(kHeldProofs)) {
    try {
      publishHeld(held, say, warn);
    } catch (const std::runtime_error&) {
      continue;  // the user was told when it was first refused
    }
  }
  if (std::error_code missing; fs::is_empty(kHeldProofs, missing)) tryToRemove(kHeldProofs);
}

}  // namespace culehmer
