// The real program, in a process of its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/folder.h"

namespace culehmer::test {

struct Ending {
  int status = 0;  // the exit status, or minus the signal that killed it
  std::string output;
  std::string errors;
};

struct Surroundings {
  std::optional<std::uint64_t> largestFile{};  // stands in for a disk that is nearly full
  bool terminal = false;                       // whether standard input is one
  bool fullOutput = false;                     // standard output takes nothing
};

class Program {
 public:
  // `arguments` are separated by blanks. It always runs on the exact engine, card or no card.
  Program(const Folder& folder, std::string_view arguments, const Surroundings& surroundings = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  // Reads on to a line of output with `words` in it. Nothing if the output ends first.
  std::optional<std::string> lineWith(std::string_view words);

  [[nodiscard]] int id() const { return process_; }
  void signal(int number) const;
  void closeOutput();
  void type(std::string_view keys) const;
  [[nodiscard]] bool terminalEchoes() const;

  Ending wait();

 private:
  static std::string readSome(int descriptor, unsigned most);  // empty at the end
  int awaitEnd();                                              // returns Ending::status

  int process_ = -1;
  int output_ = -1;
  int errors_ = -1;
  int terminal_ = -1;
  int programsTerminal_ = -1;
  std::string outputSoFar_;
};

inline Ending runProgram(const Folder& folder, std::string_view arguments,
                         const Surroundings& surroundings = {}) {
  return Program(folder, arguments, surroundings).wait();
}

}  // namespace culehmer::test
