// What a desktop does to a long run, other than by signals. Only Windows needs anything done.
#pragma once

#include <memory>

namespace culehmer::platform {

// While the token lives, a click in the console does not stall the program. From now on, logging off and
// shutting down are requests to stop, and wait for the program to end.
[[nodiscard]] std::shared_ptr<void> guardAgainstDesktop();

// While the token lives, the computer does not go to sleep by itself, though its display may. The token must
// end on the thread that made it.
[[nodiscard]] std::shared_ptr<void> keepAwake();

}  // namespace culehmer::platform
