// What only Windows does to a program.
#include <gmock/gmock.h>

#include "platform/desktop.h"
#include "platform/windows/stop_window.h"
#include "support/program.h"

namespace culehmer::test {
namespace {

HWND awaitStopWindow(const Program& program) {
  const DWORD process = GetProcessId(LongToHandle(program.id()));
  for (int tries = 0; tries < 600 && platform::stopWindowOf(process) == nullptr; ++tries) Sleep(50);
  return platform::stopWindowOf(process);
}

TEST(Windows, LoggingOffSavesTheTestEvenWhereOnlyTheParentIsTold) {
  for (const char* const arguments : {"-x 10", "-x 10 --devices 0"}) {
    const Folder folder;
    folder.write("worktodo.txt", "Test=756839\n");
    Program program(folder, arguments);
    ASSERT_TRUE(program.lineWith(" / 756839"));
    HWND window = awaitStopWindow(program);
    ASSERT_NE(window, nullptr);
    EXPECT_EQ(SendMessageW(window, WM_QUERYENDSESSION, 0, 0), TRUE);
    SendNotifyMessageW(window, WM_ENDSESSION, TRUE, 0);
    EXPECT_EQ(program.wait().status, 0);
    EXPECT_TRUE(exists(folder / "c756839"));
  }
}

TEST(Windows, AClickCannotStartASelectionUntilTheProgramEnds) {
  // One of its own, since the tests may have none.
  FreeConsole();
  ASSERT_TRUE(AllocConsole());
  const std::shared_ptr<void> console(
      CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                  OPEN_EXISTING, 0, nullptr),
      CloseHandle);
  const auto mode = [&] {
    DWORD bits = 0;
    EXPECT_TRUE(GetConsoleMode(console.get(), &bits));
    return bits;
  };
  SetConsoleMode(console.get(), mode() | ENABLE_EXTENDED_FLAGS | ENABLE_QUICK_EDIT_MODE);
  const DWORD before = mode();
  std::shared_ptr<void> guard = platform::guardAgainstDesktop();
  EXPECT_EQ(mode() ^ before, DWORD{ENABLE_QUICK_EDIT_MODE});
  guard.reset();
  EXPECT_EQ(mode(), before);
}

TEST(Windows, TheComputerButNotItsDisplayIsKeptAwakeWhileTheTokenLives) {
  const auto state = [] {
    const EXECUTION_STATE present = SetThreadExecutionState(ES_CONTINUOUS);
    SetThreadExecutionState(present);
    return present;
  };
  std::shared_ptr<void> awake = platform::keepAwake();
  EXPECT_EQ(state(), ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
  awake.reset();
  EXPECT_EQ(state(), ES_CONTINUOUS);
}

}  // namespace
}  // namespace culehmer::test
