// A limit on the time of a call that has none of its own, as the driver's waits have not.
#pragma once

#include <chrono>
#include <functional>

namespace culehmer::gpu {

// Runs `call` on a thread of its own, and passes on what it throws. After `limit` it returns false and leaves
// that thread behind, so `call` must own all that it uses. Time for which the process is suspended does not
// count.
[[nodiscard]] bool endsWithin(std::chrono::milliseconds limit, std::function<void()> call);

}  // namespace culehmer::gpu
