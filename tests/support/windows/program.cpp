// Windows has no signals, limits on file size or pseudo-terminals for a test to use, so the members and the
// surroundings that need them exist in posix/ alone.
#include "support/program.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <stdexcept>
#include <system_error>
#include <utility>

namespace culehmer::test {
namespace {

void check(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), call);
}

// Its reading end is a descriptor in text mode, which turns the program's CR LF into LF.
struct Pipe {
  Pipe() {
    HANDLE reader = nullptr;
    check(CreatePipe(&reader, &writer, nullptr, 0) != FALSE, "CreatePipe");
    SetHandleInformation(writer, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(reader), _O_RDONLY | _O_TEXT);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() { CloseHandle(writer); }

  HANDLE writer = nullptr;
  int descriptor = -1;
};

}  // namespace

Program::Program(const Folder& folder, std::string_view arguments, const Surroundings& surroundings) {
  if (surroundings.largestFile || surroundings.terminal) throw std::logic_error("not possible on Windows");
  std::string command = "\"" CULEHMER_PROGRAM "\" --engine gmp " + std::string(arguments);
  const Pipe output;
  const Pipe errors;
  STARTUPINFOA streams = {};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdOutput = output.writer;
  streams.hStdError = errors.writer;
  PROCESS_INFORMATION started = {};
  check(CreateProcessA(nullptr, command.data(), nullptr, nullptr, TRUE, 0, nullptr,
                       folder.path().string().c_str(), &streams, &started) != FALSE,
        "CreateProcess");
  CloseHandle(started.hThread);
  process_ = HandleToLong(started.hProcess);  // a handle has 32 significant bits
  output_ = output.descriptor;
  errors_ = errors.descriptor;
}

Program::~Program() {
  if (process_ > 0) {
    TerminateProcess(LongToHandle(process_), 1);
    awaitEnd();
  }
  for (const int descriptor : {output_, errors_}) {
    if (descriptor >= 0) _close(descriptor);
  }
}

void Program::closeOutput() { _close(std::exchange(output_, -1)); }

std::string Program::readSome(int descriptor, unsigned most) {
  std::string bytes(most, '\0');
  const int size = descriptor < 0 ? 0 : _read(descriptor, bytes.data(), most);
  return bytes.substr(0, size > 0 ? size : 0);
}

int Program::awaitEnd() {
  HANDLE process = LongToHandle(std::exchange(process_, -1));
  WaitForSingleObject(process, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process, &status);
  CloseHandle(process);
  return static_cast<int>(status);
}

}  // namespace culehmer::test
