// The checkpoint files of one test as bytes, whatever their format.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "common/length_floor.h"
#include "common/warn.h"
#include "saves/test_files.h"

namespace culehmer {

// A write that fails is reported and leaves the files as they were: a full disk is no reason to stop a test.
class SaveFiles {
 public:
  SaveFiles(TestSaves saves, Warn warn);

  [[nodiscard]] const TestSaves& saves() const { return saves_; }

  // Whether the last attempt to write the newest failed.
  [[nodiscard]] bool isBehind() const { return behind_; }

 protected:
  // Gives `decode` each checkpoint, the newest first. One for which it throws InputError, whose message
  // completes "the file ...", is named and set aside. One that cannot be read may be perfectly good, so that
  // throws UnreadableFile, unless a newer one has been accepted.
  void readEach(const std::function<void(std::string_view)>& decode);

  // The engines' floors, as the last save left them.
  [[nodiscard]] LengthFloor readFloor();

  // The old contents move to `previous`, if that is given.
  void writeNewest(std::string_view bytes, const LengthFloor& floor,
                   const std::filesystem::path& previous = {});

  // Makes the folder if need be, and returns whether it worked.
  bool writeAs(const std::filesystem::path& file, std::string_view bytes);

  void writeRejected(std::string_view bytes, std::uint64_t iteration);

 private:
  bool tryTo(const std::function<void()>& write);

  TestSaves saves_;
  WarnOnce warn_;
  LengthFloor floorOnDisk_;
  bool behind_ = false;
};

// As `readFile`, but a file that is larger than any save counts as damaged: that throws a plain InputError.
std::optional<std::string> readSave(const std::filesystem::path& file);

}  // namespace culehmer
