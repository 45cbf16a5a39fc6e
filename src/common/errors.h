// The failures that `main` tells apart. Any other exception is a failure while running: exit status 1.
#pragma once

#include <stdexcept>

namespace culehmer {

// Bad usage or input: exit status 2. The message is one line that names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace culehmer
