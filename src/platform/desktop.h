// What a desktop does to a long run, other than by signals. Only Windows needs anything done.
#pragma once

#include <memory>

namespace culehmer::platform {

// While the token lives, a click in the console does not stall the program. From now on, logging off and
// shutting down are requests to stop, and wait for the program to end.
[[nodiscard]] std::shared_ptr<void> guardAgainstDesktop();

}  // namespace culehmer::platform
