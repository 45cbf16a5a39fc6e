#include "platform/shell_command.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>

#include "platform/posix/descriptor.h"
#include "platform/posix/exit_status.h"

namespace culehmer::platform {
namespace {

constexpr std::chrono::milliseconds kBetweenLooksAtShell{10};

// In a session of its own, so that Ctrl-C does not reach it, and with the signals that we ignore restored.
pid_t startShell(std::string command, const Descriptor& input) {
  sigset_t ignored = {};
  sigemptyset(&ignored);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignored, signal);
  posix_spawnattr_t attributes = {};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  posix_spawn_file_actions_t streams = {};
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, input.number(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

  std::string program = "/bin/sh";
  std::string flag = "-c";
  const std::array<char*, 4> words = {program.data(), flag.data(), command.data(), nullptr};
  pid_t shell = 0;
  const int cause = posix_spawn(&shell, words[0], &streams, &attributes, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  posix_spawnattr_destroy(&attributes);
  if (cause != 0) throw std::system_error(cause, std::generic_category(), "cannot start the shell");
  return shell;
}

}  // namespace

std::optional<int> runShellCommand(const std::string& command, std::string_view input,
                                   const std::function<bool()>& givesUp) {
  // A pipe would fill up, and hold us, if the command did not read it.
  const Descriptor file = Descriptor::inMemory();
  if (pwrite(file.number(), input.data(), input.size(), 0) != std::ssize(input))
    throw std::system_error(errno, std::generic_category(), "cannot write its input");
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));  // where it is ignored, exit statuses are thrown away
  const pid_t shell = startShell(command, file);
  int ending = 0;
  while (waitpid(shell, &ending, WNOHANG) == 0) {
    if (givesUp()) {
      kill(-shell, SIGKILL);
      waitpid(shell, nullptr, 0);
      return std::nullopt;
    }
    std::this_thread::sleep_for(kBetweenLooksAtShell);
  }
  return statusAsInShell(ending);
}

}  // namespace culehmer::platform
