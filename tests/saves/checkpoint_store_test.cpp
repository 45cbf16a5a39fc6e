#include "saves/checkpoint_store.h"

#include <gmock/gmock.h>

#include "common/errors.h"
#include "kinds/ll/ll_checkpoint.h"
#include "saves/finished_saves.h"
#include "support/folder.h"
#include "support/reference.h"

namespace culehmer::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class CheckpointStoreTest : public ::testing::Test {
 protected:
  static LlCheckpoint at(std::uint64_t iteration) { return {.term = trueTerm(521, iteration, 9)}; }

  std::vector<std::uint64_t> loadedIterations() {
    std::vector<std::uint64_t> iterations;
    for (const LlCheckpoint& checkpoint : store.load()) iterations.push_back(checkpoint.term.iteration);
    return iterations;
  }

  Folder folder;
  std::vector<std::string> warnings;
  LlStore store{llSaves({folder.path(), 521}), [this](const std::string& line) { warnings.push_back(line); }};
};

TEST_F(CheckpointStoreTest, KeepsTheNewestTheOneBeforeAndTheChecked) {
  store.saveChecked(at(5));
  for (const unsigned iteration : {10U, 20U, 30U}) store.save(at(iteration));
  EXPECT_THAT(loadedIterations(), ElementsAre(30, 20, 5));
  store.overwrite(at(25));
  EXPECT_THAT(loadedIterations(), ElementsAre(25, 20, 5));
  EXPECT_THAT(folder.names(), ElementsAre("c521", "j521", "t521"));
  removeSaves(store.saves());
  EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(CheckpointStoreTest, NamesAndKeepsEachDamagedFile) {
  store.save(at(10));
  store.save(at(20));
  for (const char* damage : {"first", "second"}) {
    folder.write("c521", damage);
    EXPECT_THAT(loadedIterations(), ElementsAre(10));
  }
  EXPECT_THAT(warnings, ElementsAre("checkpoint c521 has 5 bytes, not 108; it is kept as c521.bad",
                                    "checkpoint c521 has 6 bytes, not 108; it is kept as c521.bad2"));
  EXPECT_EQ(folder.read("c521.bad"), "first");
  EXPECT_EQ(folder.read("c521.bad2"), "second");
}

TEST_F(CheckpointStoreTest, AFailedSaveIsReportedOnceAndHarmsNothing) {
  store.save(at(10));
  store.save(at(20));
  create_directory(folder / "c521.draft");  // in the way of any write, even by root
  store.save(at(30));
  store.save(at(40));
  EXPECT_TRUE(store.isBehind());
  EXPECT_THAT(loadedIterations(), ElementsAre(20, 10));

  remove(folder / "c521.draft");
  store.save(at(50));
  EXPECT_FALSE(store.isBehind());
  EXPECT_THAT(loadedIterations(), ElementsAre(50, 20));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("cannot write"), "saving works again"));
}

TEST_F(CheckpointStoreTest, OnlyAnUnreadableFileThatMayBeTheNewestHoldsUpTheTest) {
  store.save(at(10));
  create_directory(folder / "j521");
  EXPECT_THAT(loadedIterations(), ElementsAre(10));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a newer checkpoint is used")));
  remove(folder / "c521");
  EXPECT_THROW(loadedIterations(), InputError);
}

TEST_F(CheckpointStoreTest, APeekTellsNoCheckpointFromADamagedOneAndAnUnreadableOne) {
  const auto peek = [this] { return peekCheckpoint(store.saves()).value_or(SavedProgress()).iteration; };
  EXPECT_EQ(peek(), 0U);
  folder.write("c521", "half");
  EXPECT_THAT(peek, testing::ThrowsMessage<InputError>("checkpoint c521 is damaged"));
  folder.write("t521", encodeCheckpoint(at(10)));
  EXPECT_EQ(peek(), 10U);
  remove(folder / "c521");
  create_directory(folder / "c521");
  EXPECT_THROW(peek(), UnreadableFile);
}

TEST_F(CheckpointStoreTest, AReadOnlyDraftThatAKillLeftIsNotInTheWay) {
  folder.write("c521.draft", "half");
  permissions(folder / "c521.draft", std::filesystem::perms::owner_read);
  store.save(at(10));
  EXPECT_THAT(loadedIterations(), ElementsAre(10));
  EXPECT_NE(status(folder / "c521").permissions() & std::filesystem::perms::owner_write,
            std::filesystem::perms::none);
}

TEST_F(CheckpointStoreTest, KeepsEachEnginesFloorBesideAnUnchangedCheckpoint) {
  LlCheckpoint checkpoint = at(10);
  checkpoint.floor.ofEngine = {{"cufft", 2048}, {"fused", 1024}};
  store.save(checkpoint);
  EXPECT_EQ(folder.read("c521"), encodeCheckpoint(at(10)));
  EXPECT_EQ(folder.read("M521.ll-lengths"), sourceFile("tests/data/M521.ll-lengths"));
  EXPECT_EQ(LlStore(store.saves(), nullptr).load().at(0).floor, checkpoint.floor);

  store.save(at(20));
  EXPECT_THAT(folder.names(), ElementsAre("c521", "t521"));
}

TEST_F(CheckpointStoreTest, ADamagedFloorRulesOutNothing) {
  store.save(at(10));
  std::string bytes = sourceFile("tests/data/M521.ll-lengths");
  folder.write("M521.ll-lengths", bytes.replace(bytes.find("2048"), 1, "9"));
  EXPECT_EQ(store.load().at(0).floor, LengthFloor());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("it is kept as M521.ll-lengths.bad")));
}

TEST_F(CheckpointStoreTest, CopiesAreNamedAsCudaLucasNamesThem) {
  store.saveCopy(at(3), "old/saves");
  EXPECT_EQ(folder.read("old/saves/s521.3.0000000000009302"), encodeCheckpoint(at(3)));
}

}  // namespace
}  // namespace culehmer::test
