#include "saves/proof_publishing.h"

#include <limits>
#include <optional>
#include <string>

#include "common/errors.h"
#include "common/hashes.h"
#include "common/io/disk.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// Empty if there is no such file. Throws InputError.
std::string md5Of(const fs::path& file) {
  const std::optional<std::string> bytes = readFile(file, std::numeric_limits<std::uint64_t>::max());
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

}  // namespace

fs::path waitingProofOf(const TestFiles& files) {
  return isTaken(files.spareVerifiedProof()) ? files.spareVerifiedProof() : files.verifiedProof();
}

bool isProofIntact(const TestFiles& files, unsigned power, std::string_view md5) {
  if (isTaken(waitingProofOf(files))) return md5Of(waitingProofOf(files)) == md5;
  return isTaken(placeFor(files, power, md5));
}

fs::path publishProof(const TestFiles& files, unsigned power, const fs::path& waiting) {
  if (!fs::exists(waiting)) return {};
  try {
    fs::path published = placeFor(files, power, md5Of(waiting));
    fs::create_directories(published.parent_path());
    moveFile(waiting, published);
    return published;
  } catch (const InputError& unreadable) {
    throw std::system_error(std::make_error_code(std::errc::io_error), unreadable.what());
  }
}

}  // namespace culehmer
