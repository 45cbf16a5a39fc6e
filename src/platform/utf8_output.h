#pragma once

#include <memory>

namespace culehmer::platform {

// Until the result goes, a console that has a setting for it shows the program's output as UTF-8.
[[nodiscard]] std::shared_ptr<void> showOutputAsUtf8();

}  // namespace culehmer::platform
