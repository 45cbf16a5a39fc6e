// What has been measured on one kind of card. docs/using/tuning.md gives the format.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/warn.h"
#include "cufftbench/choice/rating.h"

namespace culehmer {

// "<card> <ending>", with whatever could not stand in a file name replaced.
std::string cardFileName(std::string_view card, std::string_view ending);

// Throws InputError, with the line and the cause.
std::vector<Rating> parseTuning(std::string_view bytes, const std::string& name, const Families& families);

std::string formatTuning(std::span<const Rating> ratings);

class TuningFile {
 public:
  TuningFile(const std::filesystem::path& folder, std::string_view card, Families families);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // A bad file is reported and passed over: the built-in ratings are always safe.
  [[nodiscard]] std::vector<Rating> read(const Warn& warn) const;

  // Replaces the ratings of these engines and lengths, and keeps the rest. The old file stays as `oldName`,
  // if that is given.
  void update(std::span<const Rating> fresh, const std::filesystem::path& oldName, const Warn& warn) const;

 private:
  std::filesystem::path path_;
  Families families_;
};

}  // namespace culehmer
