#include "support/program.h"

#include <fcntl.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>
#include <vector>

#include "common/text.h"

namespace culehmer::test {
namespace {

void check(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

struct Pipe {
  Pipe() { check(pipe2(ends.data(), O_CLOEXEC) == 0, "pipe"); }
  std::array<int, 2> ends{};
};

}  // namespace

Program::Program(const Folder& folder, std::string_view arguments, const Surroundings& surroundings) {
  std::vector<std::string> words = {CULEHMER_PROGRAM, "--engine", "gmp"};
  for (const std::string_view word : split(arguments, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

  if (surroundings.terminal) {
    check(openpty(&terminal_, &programsTerminal_, nullptr, nullptr, nullptr) == 0, "openpty");
  }
  const Pipe output;
  const Pipe errors;
  process_ = fork();
  check(process_ >= 0, "fork");
  if (process_ == 0) {
    dup2(surroundings.terminal ? programsTerminal_ : open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(surroundings.fullOutput ? open("/dev/full", O_WRONLY) : output.ends[1], STDOUT_FILENO);
    dup2(errors.ends[1], STDERR_FILENO);
    static_cast<void>(std::signal(SIGHUP, SIG_DFL));  // the tests may themselves run under nohup
    if (surroundings.largestFile) {
      const rlimit limit = {*surroundings.largestFile, *surroundings.largestFile};
      setrlimit(RLIMIT_FSIZE, &limit);
    }
    if (chdir(folder.path().c_str()) == 0) execv(pointers[0], pointers.data());
    _exit(127);
  }
  close(output.ends[1]);
  close(errors.ends[1]);
  output_ = output.ends[0];
  errors_ = errors.ends[0];
}

Program::~Program() {
  if (process_ > 0) {
    signal(SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  for (const int descriptor : {output_, errors_, terminal_, programsTerminal_}) {
    if (descriptor >= 0) close(descriptor);
  }
}

void Program::signal(int number) const {
  if (process_ > 0) kill(process_, number);
}

void Program::closeOutput() { close(std::exchange(output_, -1)); }

void Program::type(std::string_view keys) const {
  check(write(terminal_, keys.data(), keys.size()) > 0, "write");
}

bool Program::terminalEchoes() const {
  termios modes = {};
  check(tcgetattr(programsTerminal_, &modes) == 0, "tcgetattr");
  return (modes.c_lflag & ECHO) != 0;
}

std::string Program::readSome(int descriptor, unsigned most) {
  std::string bytes(most, '\0');
  const ssize_t size = read(descriptor, bytes.data(), most);
  return bytes.substr(0, size > 0 ? size : 0);
}

int Program::awaitEnd() {
  int status = 0;
  check(waitpid(std::exchange(process_, -1), &status, 0) > 0, "waitpid");
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

}  // namespace culehmer::test
