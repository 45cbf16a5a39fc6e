#include "support/folder.h"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

#include "common/io/disk.h"
#include "platform/path_text.h"

namespace culehmer::test {
namespace fs = std::filesystem;

namespace {

std::string contentsOf(const fs::path& file) {
  const auto bytes = readFile(file, 1 << 30);
  if (!bytes) throw std::runtime_error("there is no " + file.string());
  return *bytes;
}

}  // namespace

Folder::Folder() {
  std::random_device entropy;
  do {
    path_ = fs::temp_directory_path() / fmt::format("culehmer-test-{:08x}", entropy());
  } while (!fs::create_directory(path_));
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Folder::operator/(std::string_view name) const { return path_ / platform::pathFromText(name); }

void Folder::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(*this / name, std::ios::binary) << bytes;
}

void Folder::copyFromSource(std::string_view sourceFolder) const {
  fs::copy(fs::path(CULEHMER_SOURCE_DIR) / sourceFolder, path_, fs::copy_options::recursive);
}

std::string Folder::read(std::string_view name) const { return contentsOf(*this / name); }

std::vector<std::string> Folder::lines(std::string_view name) const {
  std::istringstream text(read(name));
  std::vector<std::string> all;
  for (std::string line; std::getline(text, line);) all.push_back(line);
  return all;
}

Folder::Names Folder::names() const {
  Names all;
  for (const fs::path& file : fs::directory_iterator(path_)) all.insert(file.filename().string());
  return all;
}

std::string sourceFile(std::string_view name) { return contentsOf(fs::path(CULEHMER_SOURCE_DIR) / name); }

std::string utf16(std::string_view text, bool bigEndian) {
  std::string bytes = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : text) bytes += bigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

}  // namespace culehmer::test
