// When the tests of one queue will finish, if they go on as now.
#pragma once

#include <span>

#include "run/status/test_status.h"

namespace culehmer {

// Sets `untilFinish` wherever there is a speed to go by. `queue` is in running order. As many tests are taken
// to run at once as do now, or one from now on if none does.
void forecast(std::span<TestStatus> queue);

}  // namespace culehmer
