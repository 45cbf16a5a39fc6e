// What the host, too, must know of how kernels run.
#pragma once

namespace culehmer::kernels {

inline constexpr int kWarp = 32;        // threads that run in step
inline constexpr int kCacheLine = 128;  // bytes

}  // namespace culehmer::kernels
