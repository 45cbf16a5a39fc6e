#include "platform/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <vector>

#include "platform/locations.h"
#include "platform/posix/exit_status.h"

namespace culehmer::platform {
namespace {

constexpr const char* kThisProgram = "/proc/self/exe";

class Command {
 public:
  explicit Command(std::span<const std::string> arguments) : words_{programFile().value_or(kThisProgram)} {
    words_.insert(words_.end(), arguments.begin(), arguments.end());
    for (std::string& word : words_) pointers_.push_back(word.data());
    pointers_.push_back(nullptr);
  }

  // Returns only if it fails, and allocates nothing.
  void execute() const {
    execv(pointers_[0], pointers_.data());  // by its own name, for ps and nvidia-smi
    execv(kThisProgram, pointers_.data());  // an upgrade has replaced that file
  }

 private:
  std::vector<std::string> words_;
  std::vector<char*> pointers_;
};

// Between fork and exec, where nothing may allocate.
[[noreturn]] void becomeChild(pid_t parent, const Command& command, Keys keys) {
  static_cast<void>(std::signal(SIGTERM, SIG_DFL));  // the parent's handler would swallow it
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(0);
  if (keys == Keys::kWithheld) {
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);
  }
  command.execute();
  _exit(kCannotRun);
}

int exitStatusOf(int ending) {
  if (WIFEXITED(ending)) return WEXITSTATUS(ending);
  // These end the program only before it has begun anything.
  const int signal = WTERMSIG(ending);
  const bool wasStopped = signal == SIGTERM || signal == SIGINT || signal == SIGHUP || signal == SIGUSR1;
  return wasStopped ? 0 : statusAsInShell(ending);
}

class ForkedChild final : public ChildProcess {
 public:
  explicit ForkedChild(pid_t id) : id_(id) {}
  ForkedChild(const ForkedChild&) = delete;
  ForkedChild& operator=(const ForkedChild&) = delete;

  ~ForkedChild() override {
    if (status_) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
  }

  void relayStop() override {
    if (!status_) kill(id_, SIGTERM);
  }

  std::optional<int> exitStatus() override {
    int ending = 0;
    if (!status_ && waitpid(id_, &ending, WNOHANG) > 0) status_ = exitStatusOf(ending);
    return status_;
  }

 private:
  pid_t id_;
  std::optional<int> status_;
};

}  // namespace

std::unique_ptr<ChildProcess> startChild(std::span<const std::string> arguments, Keys keys) {
  const Command command(arguments);
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));  // where it is ignored, exit statuses are thrown away
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  if (child == 0) becomeChild(parent, command, keys);
  return std::make_unique<ForkedChild>(child);
}

void startAfresh(std::span<const std::string> arguments) { Command(arguments).execute(); }

}  // namespace culehmer::platform
