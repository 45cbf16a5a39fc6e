#include "platform/path_text.h"

namespace culehmer::platform {

std::filesystem::path pathFromText(std::string_view text) { return text; }

}  // namespace culehmer::platform
