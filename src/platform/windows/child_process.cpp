#include "platform/child_process.h"

#include <windows.h>

#include <climits>
#include <utility>

#include "platform/locations.h"
#include "platform/path_text.h"
#include "platform/windows/handle.h"
#include "platform/windows/stop_window.h"

namespace culehmer::platform {
namespace {

void check(bool succeeded) { requireSuccess(succeeded, "cannot start a worker"); }

// As the C library takes a command line apart: backslashes are doubled only before a quotation mark.
std::wstring quoted(const std::wstring& word) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : word) {
    if (letter == L'"') text.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, L'\\') + L'"';
}

// Its processes end when its handle is closed, as it is when this process dies.
Handle makeJob() {
  Handle job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  check(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                       sizeof limits) != FALSE);
  return job;
}

class ChildInJob final : public ChildProcess {
 public:
  ChildInJob(Handle job, const PROCESS_INFORMATION& started)
      : job_(std::move(job)), handle_(started.hProcess, CloseHandle), id_(started.dwProcessId) {
    CloseHandle(started.hThread);
    AssignProcessToJobObject(job_.get(), handle_.get());
  }

  // Ctrl-C reaches every process on the console, but at the end of a session they are told one at a time.
  void relayStop() override {
    if (HWND window = stopWindowOf(id_)) PostMessageW(window, WM_CLOSE, 0, 0);
  }

  std::optional<int> exitStatus() override {
    if (WaitForSingleObject(handle_.get(), 0) != WAIT_OBJECT_0) return std::nullopt;
    DWORD status = 0;
    GetExitCodeProcess(handle_.get(), &status);
    return static_cast<int>(status & INT_MAX);
  }

 private:
  Handle job_;
  Handle handle_;
  DWORD id_;
};

}  // namespace

std::unique_ptr<ChildProcess> startChild(std::span<const std::string> arguments, Keys keys) {
  Handle job = makeJob();
  const std::wstring program = programFile().value_or("").wstring();
  check(!program.empty());
  std::wstring command = quoted(program);
  for (const std::string& word : arguments) command += L' ' + quoted(pathFromText(word).wstring());

  STARTUPINFOW streams = {};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  if (keys == Keys::kPassedOn) streams.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  streams.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  streams.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION started = {};
  check(CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &streams,
                       &started) != FALSE);
  return std::make_unique<ChildInJob>(std::move(job), started);
}

void startAfresh(std::span<const std::string> /*arguments*/) {}

}  // namespace culehmer::platform
