#include "platform/local_time.h"

namespace culehmer::platform {

std::tm localTime() {
  const std::time_t now = std::time(nullptr);
  std::tm local = {};
  localtime_s(&local, &now);
  return local;
}

}  // namespace culehmer::platform
