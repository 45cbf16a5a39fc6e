#include "platform/desktop.h"

namespace culehmer::platform {

std::shared_ptr<void> guardAgainstDesktop() { return nullptr; }

std::shared_ptr<void> keepAwake() { return nullptr; }

}  // namespace culehmer::platform
