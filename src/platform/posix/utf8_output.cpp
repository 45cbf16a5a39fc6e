#include "platform/utf8_output.h"

namespace culehmer::platform {

// File names and terminals both go by the user's locale already.
std::shared_ptr<void> showOutputAsUtf8() { return nullptr; }

}  // namespace culehmer::platform
