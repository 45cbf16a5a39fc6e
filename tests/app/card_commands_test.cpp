#include <gmock/gmock.h>

#include <sstream>

#include "app/commands/commands.h"
#include "app/options/command_line.h"
#include "support/program.h"
#include "tests/cufftbench/made_up_family.h"
#include "tests/engine/host/fickle_device.h"

namespace culehmer::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(CardCommands, InfoNamesTheCardAndWhatMattersForSpeed) {
  FickleDevice device;
  device.card.fp32PerFp64 = 64;
  device.card.hasWatchdog = true;
  device.card.compilerFile = "/opt/libnvrtc.so.12";
  std::ostringstream screen;
  Console console(screen, screen);
  showInfo(device, builtInFamilies(), console);
  EXPECT_THAT(screen.str(), AllOf(HasSubstr("host\n"), HasSubstr(" 9.0\n"), HasSubstr(" 1:64\n"),
                                  HasSubstr(" on\n"), HasSubstr("FFTW"),
                                  HasSubstr("Engine fused          lengths 4K to"), HasSubstr("Engine cufft"),
                                  HasSubstr("timed on this card"), HasSubstr("from /opt/libnvrtc.so.12\n")));
  EXPECT_THAT(screen.str(), testing::ContainsRegex("Engine hybrid [^\n]* without double precision"));
}

TEST(CardCommands, TheFlagsAndTheBenchTakeAnyFamilyThatIsRegistered) {
  const MadeUpFamily family(madeUpTraits("made-up"), {{kK, 22000, 1}});
  Settings settings;
  settings.families.push_back(&family);
  CommandLine(std::vector<std::string>{"--engine", "Made-Up", "-cufftbench", "1", "2", "1"})
      .applyTo(settings);
  EXPECT_THAT(helpText(settings.families), HasSubstr(", made-up."));

  const Folder folder;
  const InFolder inFolder(folder);
  std::ostringstream screen;
  Console console(screen, screen);
  EXPECT_EQ(bench(settings, std::make_shared<FickleDevice>(), console), 0);
  EXPECT_THAT(screen.str(), AllOf(HasSubstr("Measuring 1 cases"), HasSubstr("made-up 1K")));
  EXPECT_THAT(folder.read("host tuning.txt"), HasSubstr("\nmade-up      1K "));
}

TEST(CardCommands, BadValuesAndAMissingCardChangeNoFile) {
  const Folder folder;
  for (const auto& [arguments, cause] : {std::pair{"-cufftbench 8192 1024 5", "the first length"},
                                         {"-cufftbench 1 2", "lacks a value"},
                                         {"-threadbench 1 2 0 0", "-threadbench"},
                                         {"-memtest 0 1", "-memtest"},
                                         {"-d 99 -memtest 1 1", "card 99"},
                                         {"-d 99 -info", "card 99"},
                                         {"--compare a.json", "lacks a value"},
                                         {"--compare a.json b.json", "no report a.json"}}) {
    const Ending ending = runProgram(folder, arguments);
    EXPECT_EQ(ending.status, 2) << arguments;
    EXPECT_THAT(ending.errors, HasSubstr(cause));
  }
  EXPECT_TRUE(folder.names().empty());
}

TEST(CardCommands, AFailureAtTheStartReachesTheLog) {
  const Folder folder;
  folder.write("worktodo.txt", "Test=86243\n");
  EXPECT_EQ(runProgram(folder, "--engine auto -d 99").status, 2);
  EXPECT_THAT(folder.read("culehmer.log"), HasSubstr("error: card 99 cannot be used"));
  EXPECT_EQ(runProgram(folder, "gone.txt").status, 2);
  EXPECT_THAT(folder.read("culehmer.log"), HasSubstr("error: there is no work file"));
  folder.write("culehmer.ini", "Polite=2");
  EXPECT_EQ(runProgram(folder, "").status, 2);
  EXPECT_THAT(folder.read("culehmer.log"), HasSubstr("error: culehmer.ini line 1"));
}

TEST(CardCommands, CompareNeedsNoCardAndFailsWhereResiduesDiffer) {
  const Folder folder;
  std::string report = sourceFile("tests/data/report-1.json");
  folder.write("a.json", report);
  const Ending same = runProgram(folder, "--compare a.json a.json");
  EXPECT_EQ(same.status, 0);
  EXPECT_THAT(same.output, testing::EndsWith("B is as fast, within noise, and its error is the same.\n"));
  EXPECT_THAT(folder.read("comparison.svg"), HasSubstr("<svg"));

  const std::string_view key = R"("res64": ")";
  folder.write("b.json", report.replace(report.find(key) + key.size(), 16, 16, '0'));
  EXPECT_EQ(runProgram(folder, "--compare a.json b.json").status, 1);
}

TEST(CardCommands, CompareFailsABuildThatIsSlowerThanAllowed) {
  const Folder folder;
  Json report = Json::parse(sourceFile("tests/data/report-1.json")).flatten();
  folder.write("a.json", report.unflatten().dump());
  for (const auto& [name, value] : report.items()) {
    if (name.ends_with("/us-per-iteration")) value = 1.1 * value.get<double>();
  }
  folder.write("b.json", report.unflatten().dump());
  const Ending ending = runProgram(folder, "--compare a.json b.json --fail-if-slower 9");
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.errors, HasSubstr("10.0% slower than A, and 9% is allowed"));
  for (const std::string rest :
       {"a.json b.json --fail-if-slower 11", "b.json a.json --fail-if-slower 0", "a.json b.json"})
    EXPECT_EQ(runProgram(folder, "--compare " + rest).status, 0) << rest;
}

}  // namespace
}  // namespace culehmer::test
