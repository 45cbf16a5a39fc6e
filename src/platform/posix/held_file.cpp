// The holder is whoever has the kernel's lock on the file that now has the name.
#include "platform/held_file.h"

#include <sys/stat.h>

#include <cerrno>
#include <optional>
#include <system_error>

#include "platform/posix/descriptor.h"

namespace culehmer::platform {
namespace {

// Marks a file as ours in the very call that makes it, so no kill can leave one unmarked. On a plain file the
// sticky bit means nothing else.
constexpr mode_t kOurMark = S_ISVTX;
constexpr mode_t kMode = 0666 | kOurMark;

enum class Locking : std::uint8_t { kGranted, kRefused, kNotOffered };

// By fcntl, since some cluster file systems keep flock to one machine.
Locking lock(const Descriptor& descriptor) {
  struct flock whole = {};
  whole.l_type = F_WRLCK;
  if (fcntl(descriptor.number(), F_OFD_SETLK, &whole) == 0) return Locking::kGranted;
  return errno == EAGAIN || errno == EACCES ? Locking::kRefused : Locking::kNotOffered;
}

bool isMarked(const Descriptor& descriptor) {
  struct stat status = {};
  return fstat(descriptor.number(), &status) == 0 && (status.st_mode & kOurMark) != 0;
}

bool stillHasName(const Descriptor& descriptor, const std::filesystem::path& file) {
  // Opening the folder makes an NFS client drop what it has cached of the names there.
  const Descriptor folder = Descriptor::folderOf(file);
  struct stat opened = {};
  struct stat named = {};
  return fstat(descriptor.number(), &opened) == 0 && lstat(file.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

// The name goes before the lock does.
Hold holdOf(const std::shared_ptr<Descriptor>& descriptor, const std::filesystem::path& file) {
  return {descriptor.get(), [descriptor, file](void* /*owned*/) {
            if (stillHasName(*descriptor, file)) unlink(file.c_str());
          }};
}

// Nothing if the file went away meanwhile.
std::optional<HoldAttempt> attempt(const std::filesystem::path& file, Makers makers) {
  auto descriptor = std::make_shared<Descriptor>(file, O_RDWR | O_CREAT | O_EXCL, kMode);
  const bool isNew = descriptor->isOpen();
  if (isNew) {
    fchmod(descriptor->number(), kMode);  // whatever the umask, so that any user of the folder can take over
  } else {
    const int cause = errno;
    if (cause != EEXIST)
      throw std::system_error(cause, std::generic_category(), "cannot make " + file.string());
    descriptor = std::make_shared<Descriptor>(file, O_RDWR | O_NOFOLLOW);
    if (!descriptor->isOpen() && (errno == ENOENT || errno == ESTALE)) return std::nullopt;
    if (!descriptor->isOpen() || (makers == Makers::kOtherProgramsToo && !isMarked(*descriptor))) {
      return HoldAttempt{.isInDoubt = true};
    }
  }
  const Locking locking = lock(*descriptor);
  if (locking == Locking::kRefused) return HoldAttempt();
  if (locking == Locking::kNotOffered && !isNew) return HoldAttempt{.isInDoubt = true};
  if (!stillHasName(*descriptor, file)) return std::nullopt;
  return HoldAttempt{.hold = holdOf(descriptor, file)};
}

}  // namespace

HoldAttempt tryToHold(const std::filesystem::path& file, Makers makers) {
  constexpr int kMostAttempts = 100;  // each but the last was overtaken by another's letting go
  for (int i = 0; i < kMostAttempts; ++i) {
    if (auto outcome = attempt(file, makers)) return *outcome;
  }
  return {.isInDoubt = true};
}

bool isHeld(const std::filesystem::path& file) {
  const Descriptor descriptor(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (!descriptor.isOpen()) return errno != ENOENT;
  struct flock whole = {};
  whole.l_type = F_WRLCK;
  return fcntl(descriptor.number(), F_OFD_GETLK, &whole) != 0 || whole.l_type != F_UNLCK;
}

}  // namespace culehmer::platform
