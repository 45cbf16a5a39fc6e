#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/options/options.h"
#include "app/options/settings.h"
#include "common/warn.h"

namespace culehmer {

// The words of a command line, sorted into flags with their values. Bad ones throw InputError.
class CommandLine {
 public:
  // `arguments` leaves out the program's name.
  explicit CommandLine(std::span<const std::string> arguments);

  void applyTo(Settings& settings) const;

  // Names each word that has no effect on the command that `settings` have come to.
  void explainWhatIsIdle(const Settings& settings, const Warn& warn) const;

 private:
  struct Given {
    const Option* option;
    std::vector<std::string> values;
  };

  [[nodiscard]] bool has(std::string_view flag) const;

  std::vector<Given> given_;
  std::vector<std::string> otherWords_;
};

}  // namespace culehmer
