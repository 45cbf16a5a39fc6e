// The newest checkpoint of a test and the one before, whatever their format.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "common/warn.h"

namespace culehmer {

// A write that fails is reported and leaves the files as they were: a full disk is no reason to stop a test.
class SaveFiles {
 public:
  SaveFiles(std::filesystem::path newest, std::filesystem::path previous, Warn warn);

  // Throws InputError, whose message completes "the file ...", for bytes that are not as they should be.
  using Decode = std::function<void(std::string_view)>;

  // Gives `decode` the newest and then the one before. A file that it rejects is named and set aside.
  void load(const Decode& decode) const;
  void load(const std::filesystem::path& file, const Decode& decode) const;

  // Writes the newest, whose old contents become the one before.
  void save(std::string_view bytes) { writeNewest(bytes, previous_); }

  // Writes the newest, and leaves the one before alone.
  void overwrite(std::string_view bytes) { writeNewest(bytes, {}); }

  // Writes some other file, and makes its folder if need be. Returns whether that worked.
  bool saveAs(const std::filesystem::path& file, std::string_view bytes);

  // Whether the last attempt to write the newest failed.
  [[nodiscard]] bool isBehind() const { return behind_; }

  // Throws std::system_error.
  void remove() const;

 private:
  void writeNewest(std::string_view bytes, const std::filesystem::path& previous);
  bool tryTo(const std::function<void()>& write);

  std::filesystem::path newest_;
  std::filesystem::path previous_;
  Warn warn_;
  bool behind_ = false;
  std::string lastComplaint_;
};

}  // namespace culehmer
