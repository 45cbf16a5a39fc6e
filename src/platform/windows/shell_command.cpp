#include "platform/shell_command.h"

#include <windows.h>

#include <climits>

#include "platform/path_text.h"
#include "platform/windows/handle.h"

namespace culehmer::platform {
namespace {

constexpr DWORD kMillisecondsBetweenLooks = 10;

void requireOfShell(bool succeeded) { requireSuccess(succeeded, "cannot start the shell"); }

// With room for all of it, so that a command that does not read cannot hold us.
Handle pipeHolding(std::string_view input, SECURITY_ATTRIBUTES& inherited) {
  const auto size = static_cast<DWORD>(input.size());
  HANDLE readingEnd = nullptr;
  HANDLE writingEnd = nullptr;
  requireOfShell(CreatePipe(&readingEnd, &writingEnd, &inherited, size + 1) != FALSE);
  Handle reader(readingEnd, CloseHandle);
  const Handle writer(writingEnd, CloseHandle);
  DWORD written = 0;
  requireOfShell(WriteFile(writingEnd, input.data(), size, &written, nullptr) != FALSE);
  return reader;
}

// By its whole name, since Windows would look for a bare one in the work folder first.
std::wstring shellFile() {
  std::wstring folder(MAX_PATH, L'\0');
  folder.resize(GetSystemDirectoryW(folder.data(), MAX_PATH));
  return folder + L"\\cmd.exe";
}

}  // namespace

std::optional<int> runShellCommand(const std::string& command, std::string_view input,
                                   const std::function<bool()>& givesUp) {
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
  const Handle reader = pipeHolding(input, inherited);
  const Handle nowhere(
      CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, nullptr),
      CloseHandle);
  const Handle job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
  STARTUPINFOW streams = {};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = reader.get();
  streams.hStdOutput = nowhere.get();
  streams.hStdError = GetStdHandle(STD_ERROR_HANDLE);

  // With /s, cmd takes away the outer quotation marks and no others. In a group of its own, Ctrl-C does not
  // reach it.
  std::wstring line = L"cmd /d /s /c \"" + pathFromText(command).wstring() + L'"';
  PROCESS_INFORMATION started = {};
  requireOfShell(CreateProcessW(shellFile().c_str(), line.data(), nullptr, nullptr, TRUE,
                                CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &streams,
                                &started) != FALSE);
  const Handle shell(started.hProcess, CloseHandle);
  const Handle thread(started.hThread, CloseHandle);
  AssignProcessToJobObject(job.get(), shell.get());
  ResumeThread(thread.get());
  while (WaitForSingleObject(shell.get(), kMillisecondsBetweenLooks) == WAIT_TIMEOUT) {
    if (givesUp()) {
      TerminateJobObject(job.get(), 1);
      return std::nullopt;
    }
  }
  DWORD status = 0;
  GetExitCodeProcess(shell.get(), &status);
  return static_cast<int>(status & INT_MAX);
}

}  // namespace culehmer::platform
