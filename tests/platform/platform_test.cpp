// What differs between systems, and must come out the same.
#include <gmock/gmock.h>

#include <fstream>
#include <system_error>
#include <thread>

#include "platform/durable_file.h"
#include "platform/locations.h"
#include "platform/shared_library.h"
#include "platform/shell_command.h"
#include "run/outbox/finishing.h"
#include "support/program.h"

namespace culehmer::test {
namespace {

using ::testing::HasSubstr;

TEST(Platform, WritesAndAppendsBytesAsTheyAre) {
  const Folder folder;
  folder.write("file", "something longer");
  platform::writeDurably(folder / "file", "a\n\x1A");
  platform::appendDurably(folder / "file", "b\r\n");
  EXPECT_EQ(folder.read("file"), "a\n\x1A" + std::string("b\r\n"));
  EXPECT_THAT([&] { platform::appendDurably(folder / "nowhere" / "lost", "c"); },
              testing::ThrowsMessage<std::system_error>(HasSubstr("lost")));
}

TEST(Platform, ReplacesAFileThatAReaderHoldsOpenForAMoment) {
  const Folder folder;
  folder.write("old", "1");
  folder.write("new", "2");
  const std::jthread reader([stream = std::ifstream(folder / "old")]() mutable {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    stream.close();
  });
  platform::renameOver(folder / "new", folder / "old");
  EXPECT_EQ(folder.read("old"), "2");
  EXPECT_THAT(folder.names(), testing::ElementsAre("old"));
}

TEST(Platform, TheProgramTakesNamesInAnyScript) {
  const Folder folder;
  folder.write("работа.txt", "Test=11\n");
  folder.write("設定.ini", "ResultsFile=résultats.txt\n");
  const Ending ending = runProgram(folder, "-i 設定.ini работа.txt");
  ASSERT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.output, HasSubstr("no more work in работа.txt"));
  EXPECT_THAT(folder.read("résultats.txt"), HasSubstr("00000000000006c8"));
}

TEST(Platform, AResultForAFileWithSuchANameOutlivesACrash) {
  const Folder folder;
  FinishingNote note;
  note.assignment.exponent = 11;
  note.resultsFile = folder / "résultats.txt";
  writeFinishingNote(folder.path(), note);
  const auto found = readNote(folder.path(), note.assignment.exponent,
                              [](const auto& warning) { ADD_FAILURE() << warning; });
  EXPECT_EQ(found.value().resultsFile, note.resultsFile);
}

TEST(Platform, RunsAShellCommandThatNeedNotReadItsInputAndEndsOneThatHangs) {
  const std::string longInput(1 << 20, 'x');
  EXPECT_EQ(platform::runShellCommand("exit 3", longInput, [] { return false; }), 3);
#ifdef _WIN32
  const std::string endless = "for /l %i in (1,1,2000000000) do @rem";
#else
  const std::string endless = "sleep 1000";
#endif
  EXPECT_EQ(platform::runShellCommand(endless, "", [] { return true; }), std::nullopt);
}

TEST(Platform, KnowsWhereTheProgramIsAndWhenALibraryIsMissing) {
  EXPECT_TRUE(exists(platform::programFolder().value_or("nowhere") / "CMakeCache.txt"));
  EXPECT_FALSE(platform::SharedLibrary::load(platform::cudaLibraryFileName("nvrtc", 1)));
}

}  // namespace
}  // namespace culehmer::test
