#pragma once

#include <cuda.h>

#include <functional>
#include <string_view>

namespace culehmer::test {

using DriverHook = std::function<CUresult(std::string_view call, unsigned launchAttributes)>;

}  // namespace culehmer::test

extern "C" void setDriverHook(const culehmer::test::DriverHook& next);
