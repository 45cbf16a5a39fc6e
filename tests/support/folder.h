// Files for tests.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace culehmer::test {

// A new, empty folder, which is removed with all in it.
class Folder {
 public:
  using Names = std::set<std::string>;

  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const;

  void write(std::string_view name, std::string_view bytes) const;
  void copyFromSource(std::string_view sourceFolder) const;  // all that is in it
  [[nodiscard]] std::string read(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> lines(std::string_view name) const;
  [[nodiscard]] Names names() const;

 private:
  std::filesystem::path path_;
};

// Makes a folder the current one, for as long as it lives.
class InFolder {
 public:
  explicit InFolder(const Folder& folder) { current_path(folder.path()); }
  InFolder(const InFolder&) = delete;
  InFolder& operator=(const InFolder&) = delete;
  ~InFolder() {
    std::error_code ignored;
    current_path(before_, ignored);
  }

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
};

// A file of the source tree, such as "tests/data/c200003".
std::string sourceFile(std::string_view name);

// ASCII text as PowerShell saves it, or with the bytes of each pair swapped.
std::string utf16(std::string_view text, bool bigEndian = false);

}  // namespace culehmer::test
