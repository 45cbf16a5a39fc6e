#include "platform/desktop.h"

namespace culehmer::platform {

std::shared_ptr<void> guardAgainstDesktop() { return nullptr; }

}  // namespace culehmer::platform
