#pragma once

#include <stdexcept>

namespace culehmer {

// A check has failed, so the work since the last good state is lost. The message says which check.
class Setback : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace culehmer
