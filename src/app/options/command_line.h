#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/options/flags.h"
#include "app/options/settings.h"
#include "common/warn.h"

namespace culehmer {

// The words of a command line, sorted into flags with their values. Bad ones throw InputError.
class CommandLine {
 public:
  // `arguments` leaves out the program's name.
  explicit CommandLine(std::span<const std::string> arguments);

  void applyTo(Settings& settings) const;

  void explainIdleFlags(const Warn& warn) const;

 private:
  struct Given {
    const Flag* flag;
    std::vector<std::string> values;
  };

  std::vector<Given> given_;
  std::vector<std::string> otherWords_;
};

}  // namespace culehmer
