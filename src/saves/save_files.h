// The checkpoint files of one test as bytes, whatever their format.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "common/length_floor.h"
#include "common/warn.h"
#include "saves/test_files.h"

namespace culehmer {

// A write that fails is reported and leaves the files as they were: a full disk is no reason to stop a test.
class SaveFiles {
 public:
  SaveFiles(TestFiles files, WorkType type, Warn warn);

  [[nodiscard]] const TestFiles& names() const { return files_; }

  // Throws InputError, whose message completes "the file ...", for bytes that are not as they should be.
  using Decode = std::function<void(std::string_view)>;

  // Gives `decode` each checkpoint, the newest first. One that it rejects is named and set aside. One that
  // cannot be read may be perfectly good, so that throws InputError, unless a newer one has been accepted.
  void load(const Decode& decode) const;

  // The engines' floors, as the last save left them.
  [[nodiscard]] LengthFloor loadFloor();

  // Writes the newest, whose old contents become the one before.
  void save(std::string_view bytes, const LengthFloor& floor);

  // Writes the newest, and leaves the one before alone.
  void overwrite(std::string_view bytes, const LengthFloor& floor);

  // Writes some other file, and makes its folder if need be. Returns whether that worked.
  bool saveAs(const std::filesystem::path& file, std::string_view bytes);

  // Keeps a checkpoint that has proved wrong, under a name that is never loaded.
  void saveRejected(std::string_view bytes, std::uint64_t iteration);

  // Whether the last attempt to write the newest failed.
  [[nodiscard]] bool isBehind() const { return behind_; }

 private:
  [[nodiscard]] bool loadOne(const std::filesystem::path& file, const Decode& decode) const;
  void writeFloor(const LengthFloor& floor);
  void writeNewest(std::string_view bytes, const std::filesystem::path& previous);
  bool tryTo(const std::function<void()>& write);

  TestFiles files_;
  WorkType type_;
  Warn warn_;
  LengthFloor floorOnDisk_;
  bool behind_ = false;
  std::string lastComplaint_;
};

}  // namespace culehmer
