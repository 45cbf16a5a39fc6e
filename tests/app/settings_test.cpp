#include "app/options/settings.h"

#include <gmock/gmock.h>

#include <set>

#include "app/options/options.h"
#include "common/errors.h"
#include "common/text.h"
#include "kinds/ll/ll_kind.h"
#include "support/folder.h"

namespace culehmer::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

class SettingsTest : public ::testing::Test {
 protected:
  Settings load(std::string_view commandLine, std::string_view ini = "") {
    folder.write("ini", ini);
    std::vector<std::string> arguments = {"-i", (folder / "ini").string()};
    for (const std::string_view word : split(commandLine, ' ')) {
      if (!word.empty()) arguments.emplace_back(word);
    }
    return loadSettings(arguments, [this](const std::string& line) { warnings.push_back(line); });
  }

  void expectRefusal(std::string_view commandLine, std::string_view ini, const std::string& cause) {
    EXPECT_THAT([&] { load(commandLine, ini); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }

  Folder folder;
  std::vector<std::string> warnings;
};

TEST_F(SettingsTest, TakesEachFlag) {
  const Settings s =
      load("-c 7 -c 300 -x 40 -f 4m -d 0 -e 35 -s kept -polite 9 -k --engine=cufft 86243 --shift 0");
  EXPECT_EQ(s.command, Command::kWork);
  EXPECT_EQ(s.exponent, 86243U);
  EXPECT_EQ(initialShift(s, 86243), 0U);
  EXPECT_EQ(s.loopSettings.checkpointIterations, 300U);
  EXPECT_EQ(s.loopSettings.reportIterations, 40U);
  EXPECT_EQ(s.loopSettings.roundOffLimit, 0.35);
  EXPECT_TRUE(s.loopSettings.keepAllCheckpoints && s.loopSettings.polite && s.interactive);
  EXPECT_EQ(s.loopSettings.saveFolder, "kept");
  EXPECT_EQ(s.loopSettings.politeIterations, 9U);
  EXPECT_EQ(s.engine.length, 4U << 20);
  EXPECT_EQ(s.engine.device, "0");
  EXPECT_EQ(s.engine.name, "cufft");
}

TEST_F(SettingsTest, ChoosesTheCommand) {
  EXPECT_EQ(load("86243 --iters 5").command, Command::kTrial);
  EXPECT_EQ(load("-r -k 86243").command, Command::kSelfTest);
  EXPECT_FALSE(load("-r").longSelfTest);
  EXPECT_TRUE(load("-r 1").longSelfTest);
  EXPECT_EQ(load("-r --help", "ErrorLimit=x").command, Command::kHelp);
  EXPECT_EQ(load("2024.txt").workFile, "2024.txt");
}

TEST_F(SettingsTest, TakesCardsByAnyName) {
  EXPECT_THAT(load("--devices 01,65:00.0,GPU-5ca1").devices, ElementsAre("1", "65:00.0", "GPU-5ca1"));
  EXPECT_THAT(load("-r", "Devices=ALL\nDeviceNumber=1").devices, ElementsAre("all"));
  EXPECT_THAT(load("--devices all -d GPU-5c").devices, IsEmpty());
  EXPECT_THAT(load("86243", "Devices=0, 1").devices, IsEmpty());
  expectRefusal("86243 --devices 0,1", "", "name one card with -d");
  expectRefusal("--devices 0,,1", "", "--devices: expected");
  expectRefusal("--devices 0,all", "", "not \"all\"");
  expectRefusal("-d H100", "", "its PCI address");
}

TEST_F(SettingsTest, TakesTheFlagsForRunningUnattended) {
  const Settings s = load("--worker 2 --wait --label night");
  EXPECT_EQ(std::tie(s.workFile, s.resultsFile, s.label, s.waitsForWork),
            std::tuple("worktodo-2.txt", "results-2.txt", "night", true));
  EXPECT_TRUE(load("", "WaitForWork=1").waitsForWork);
  expectRefusal("--label a\nb", "", "on one line");
}

TEST_F(SettingsTest, ChecksumsAreOnUnlessTurnedOff) {
  EXPECT_TRUE(load("").loopSettings.checksums);
  EXPECT_FALSE(load("--checksums off 86243").loopSettings.checksums);
  EXPECT_FALSE(load("", "Checksums=0").loopSettings.checksums);
  EXPECT_TRUE(load("--checksums=ON", "Checksums=0").loopSettings.checksums);
  expectRefusal("--checksums 86243", "", "off or on");
}

TEST_F(SettingsTest, TheShiftIsRandomByDefault) {
  std::set<std::uint64_t> shifts;
  for (int i = 0; i < 200; ++i) shifts.insert(initialShift({}, 5));
  EXPECT_THAT(shifts, ElementsAre(1, 2, 3, 4));
}

TEST_F(SettingsTest, NamesWhatIsWrongWithTheCommandLine) {
  expectRefusal("-polit 3", "", "the nearest is -polite");
  expectRefusal("-engine gmp", "", "the nearest is --engine");
  expectRefusal("-c -x 5", "", "-c lacks a value");
  expectRefusal("-memtest 256", "", "write -memtest S I");
  expectRefusal("-k=1", "", "takes no value");
  expectRefusal("-x 0", "", "-x: expected a whole number from 1");
  expectRefusal("-d -1", "", "-d: expected a whole number from 0");
  expectRefusal("-f 1000", "", "a multiple of 1K");
  expectRefusal("-f 99999999999999999M", "", "a multiple of 1K");
  expectRefusal("--engine fast", "", "auto, " + namesOf(builtInFamilies()) + " or gmp");
  expectRefusal("11 13", "", "one exponent or one work file");
  expectRefusal("86,243", "", "the exponent must be a prime");
  expectRefusal("-7", "", "the exponent must be a prime");
  expectRefusal("--iters 5", "", "needs an exponent");
  expectRefusal("11 --iters 10", "", "only 9 iterations");
  expectRefusal("11 --shift 11", "", "less than the exponent");
  expectRefusal("./results.txt", "", "three different files");
  expectRefusal("-i nowhere.ini", "", "there is no settings file");
}

TEST_F(SettingsTest, TakesEachKeyAndLetsFlagsWin) {
  const Settings s =
      load("-x 7 -polite 0",
           "WorkFile=my #1 work.txt\nResultsFile=\"r.txt\"\nLogFile=l\nResultsFormat=Text\n"
           "SaveAllCheckpoints=1\nSaveFolder=s\nDeviceNumber=2\nEngine=fused\nFFTLength=8K\n"
           "ReportIterations=5\nCheckpointIterations=6 # often\nCheckpointMinutes=2\nJacobiMinutes=3\n"
           "ErrorLimit=30\nErrorReset=50\nPolite=1\nPoliteValue=4\nInteractive=yes\n"
           "OutputHInterval=-1\nOutputHeader=0\nOutputString=  # %i \n");
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(std::tie(s.workFile, s.resultsFile, s.logFile, s.loopSettings.saveFolder),
            std::tuple("my #1 work.txt", "r.txt", "l", "s"));
  EXPECT_EQ(s.resultsFormat, ResultsFormat::kText);
  EXPECT_EQ(std::tie(s.engine.device, s.engine.name, s.engine.length), std::tuple("2", "fused", 8192U));
  EXPECT_EQ(std::tie(s.loopSettings.reportIterations, s.loopSettings.checkpointIterations,
                     s.loopSettings.politeIterations),
            std::tuple(7U, 6U, 4U));
  EXPECT_EQ(std::tie(s.loopSettings.checkpointTime, s.loopSettings.jacobiTime),
            std::tuple(Seconds(120), Seconds(180)));
  EXPECT_EQ(std::tie(s.loopSettings.roundOffLimit, s.errorReset), std::tuple(0.3, 50U));
  EXPECT_TRUE(s.loopSettings.keepAllCheckpoints && s.interactive && !s.loopSettings.polite);
  EXPECT_EQ(std::tie(s.output.headerInterval, s.output.header, s.output.line), std::tuple(-1, "", "  # %i "));
}

TEST_F(SettingsTest, ReadsFilesAsPeopleSaveThem) {
  const std::string crlf = "[Main]\r\n; old\r\n  workfile = w.txt \r\nERRORRESET\t=\t5";
  for (const std::string& ini :
       {crlf, "\xEF\xBB\xBF" + crlf, "# caf\xE9\r" + crlf, utf16(crlf), utf16(crlf, true)}) {
    const Settings s = load("", ini);
    EXPECT_EQ(s.workFile, "w.txt");
    EXPECT_EQ(s.errorReset, 5U);
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SettingsTest, CommentsAndQuotesAreNoPartOfAValue) {
  const Settings s =
      load("", "WorkFile=w.txt  # mine\nLogFile='a # b' ; mine\nErrorReset=\"5\"\nOutputString=a\xC2\xA0z");
  EXPECT_EQ(std::tie(s.workFile, s.logFile, s.errorReset, s.output.line),
            std::tuple("w.txt", "a # b", 5U, "a z"));
}

TEST_F(SettingsTest, ACommentAfterAFileNameIsNoPartOfIt) {
  for (const std::string comment :
       {" #mine", " ;mine", "\t//mine", "#mine", ";mine", " #2 of 3", " #see a.txt"}) {
    EXPECT_EQ(load("", "ResultsFile=out.txt" + comment).resultsFile, "out.txt") << comment;
  }
  EXPECT_EQ(load("", "ResultsFile=out #mine").resultsFile, "out");
  for (const std::string name : {"out#2.txt", "card #2", "v1.0#a/out.txt", "//server/out.txt"}) {
    EXPECT_EQ(load("", "ResultsFile=" + name).resultsFile, name);
  }
  expectRefusal("", "ResultsFile=my #best results.txt", "put the name in quotes");
}

TEST_F(SettingsTest, NoFlagOfAnyCudaLucasSwallowsTheExponent) {
  for (const std::string flag :
       {"-threads 512", "-threads 256 128", "-threads", "-t", "-s", "-s 2024", "-r", "-r 1"}) {
    EXPECT_EQ(load(flag + " 86243").exponent, 86243U) << flag;
  }
  EXPECT_EQ(load("-threads 512 mine.txt").workFile, "mine.txt");
  EXPECT_EQ(load("-s 86243").loopSettings.saveFolder, "savefiles");
  EXPECT_EQ(load("-s=86243").loopSettings.saveFolder, "86243");
}

TEST_F(SettingsTest, NamesTheEncodingOfALineThatItCannotRead) {
  load("", "Polite=1\n" + utf16("ErrorReset=5").substr(2));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("as when UTF-16 is added")));
}

TEST_F(SettingsTest, SaysWhatItPassesOver) {
  EXPECT_EQ(
      load("-threads 32 64 -threads 128 256", "ErrorReset=1\nErrorReset=2\nWorkFiel=x\nBigCarry=1\nPolite 1")
          .errorReset,
      1U);
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr("line 2: ErrorReset is passed over"),
                          HasSubstr("the nearest is WorkFile"), HasSubstr("line 4: BigCarry has no effect"),
                          HasSubstr("not Key=value"), HasSubstr("-threads has no effect")));
}

TEST_F(SettingsTest, NoWordOfTheCommandLineIsDroppedInSilence) {
  for (const auto& [commandLine, notice] : {std::pair("-r 86243", "\"86243\" has no effect"),
                                            {"other.txt -memtest 1 1", "\"other.txt\" has no effect"},
                                            {"86243 --verify a", "\"86243\" has no effect"},
                                            {"--verify a --prp", "--prp has no effect"},
                                            {"86243 --proof-power 3", "only for PRP tests"},
                                            {"86243 --prp --checksums off", "only for Lucas-Lehmer tests"},
                                            {"86243 --wait", "only for a work file"},
                                            {"86243 --workers 2", "only for a work file or a trial"},
                                            {"86243 --iters 5 -s", "-s has no effect"},
                                            {"-cufftbench 1 2 3 -f 4M", "-f has no effect"},
                                            {"--engine gmp -f 4M", "-f has no effect"},
                                            {"--engine gmp -d 1", "-d has no effect"},
                                            {"--status -info", "-info has no effect"},
                                            {"-v 86243", "\"86243\" has no effect"},
                                            {"-c 7 -c 300", "only the last counts"},
                                            {"-d 1 --devices all", "only the later counts"}}) {
    warnings.clear();
    load(commandLine);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(notice))) << commandLine;
  }
  expectRefusal("--verify a -r", "", "one at a time");
  expectRefusal("--status 86243 --iters 5", "", "one at a time");
  EXPECT_THAT(load("--verify a b --verify c").files, ElementsAre("a", "b", "c"));
}

TEST_F(SettingsTest, AKeyThatIsRepeatedGetsOneWarningHoweverOften) {
  EXPECT_EQ(load("", "ErrorReset=1\nErrorReset=2\nErrorReset=3\nErrorReset=4").errorReset, 1U);
  EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(SettingsTest, NamesTheLineOfABadValue) {
  expectRefusal("", "\nReportIterations=0", "line 2: ReportIterations: expected a whole number from 1");
  expectRefusal("", "CheckpointIterations=100,000", "not \"100,000\"");
  expectRefusal("", "WorkFile=", "expected the name of a file");
  expectRefusal("", "Polite=2", "expected 0 or 1");
  expectRefusal("", "ResultsFormat=xml", "json or text");
  expectRefusal("", std::string(2 << 20, '\n'), "the limit is");
}

TEST_F(SettingsTest, TakesTheFileThatCudaLucasShips) {
  const Settings s = load("", sourceFile("tests/data/CUDALucas.ini"));
  EXPECT_EQ(s.loopSettings.checkpointIterations, 100'000U);
  EXPECT_EQ(s.output.headerInterval, 19);
  EXPECT_EQ(s.engine.device, std::nullopt);
  EXPECT_THAT(warnings, Contains(HasSubstr("Threads has no effect")));
}

TEST(Help, HasEveryFlagUnderAHeadingWithin80ColumnsAndPointsToTheManual) {
  const std::string help = helpText(builtInFamilies());
  std::istringstream lines(help);
  for (std::string line; std::getline(lines, line);) EXPECT_LT(line.size(), 80U) << line;
  for (const Option& option : options()) {
    if (option.flag.empty() || option.help.empty()) continue;
    EXPECT_THAT(help, HasSubstr("\n  " + std::string(option.flag) + ' '));
  }
  EXPECT_THAT(help, HasSubstr("\n\nCards and engines:\n  -d CARD "));
  EXPECT_THAT(help, HasSubstr("share/doc/culehmer"));
}

TEST_F(SettingsTest, TheExampleAndTheDocsCoverEverything) {
  const std::string example = sourceFile("culehmer.ini.example");
  load("", example);
  EXPECT_THAT(warnings, IsEmpty());
  const std::string docs = sourceFile("docs/using/usage.md") + sourceFile("docs/using/from-cudalucas.md");
  for (const Option& option : options()) {
    EXPECT_THAT(option.apply != nullptr ? example : docs, HasSubstr(option.key));
    EXPECT_THAT(docs, HasSubstr('`' + std::string(option.flag)));
  }
}

}  // namespace
}  // namespace culehmer::test
