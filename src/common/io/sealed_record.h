// The form of every file that cuLehmer saves for itself: a line of JSON that names the format, any bytes, and
// a CRC of both (docs/internals/file-formats.md).
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "common/errors.h"

namespace culehmer {

using Json = nlohmann::ordered_json;

// Each InputError here completes "the file ...".
struct Record {
  template <class Value>
  [[nodiscard]] Value get(const std::string& member) const try {
    return head.at(member).template get<Value>();
  } catch (const Json::exception&) {
    throw InputError("has no proper " + member);
  }

  Json head = Json::object();
  std::string_view body{};  // within the bytes that were opened
};

std::string sealRecord(std::string_view format, const Json& head, std::string_view body = {});

// As against one of the formats from before records.
inline bool isRecord(std::string_view bytes) { return bytes.starts_with('{'); }

Record openRecord(std::string_view bytes, std::string_view format);

// From the start of a file alone, so with nothing checked but the format.
Record peekRecord(std::string_view start, std::string_view format);

inline constexpr std::size_t kCrcDigits = 8;

// What comes before the CRC, if that holds.
std::string_view withoutCrc(std::string_view bytes);

}  // namespace culehmer
