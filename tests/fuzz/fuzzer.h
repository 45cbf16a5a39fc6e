// What each fuzz target defines, and how it complains.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace culehmer::test {

inline std::string_view asText(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

inline void requireOneLine(std::string_view message) {
  require(!message.empty() && message.size() < 1000 && message.find('\n') == std::string_view::npos,
          "a message is one short line");
}

}  // namespace culehmer::test
