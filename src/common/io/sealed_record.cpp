#include "common/io/sealed_record.h"

#include <fmt/format.h>

#include "common/hashes.h"

namespace culehmer {
namespace {

std::string crcOf(std::string_view bytes) { return fmt::format("{:08x}", checkpointChecksum(bytes)); }

}  // namespace

std::string sealRecord(std::string_view format, const Json& head, std::string_view body) {
  Json line = {{"format", format}};
  line.update(head);
  std::string bytes = line.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
  bytes += body;
  bytes += crcOf(bytes);
  return bytes;
}

Record openRecord(std::string_view bytes, std::string_view format) {
  return peekRecord(withoutCrc(bytes), format);
}

Record peekRecord(std::string_view start, std::string_view format) {
  const std::size_t lineEnd = start.find('\n');
  if (lineEnd == std::string_view::npos || !start.starts_with(fmt::format(R"({{"format":"{}")", format))) {
    throw InputError(fmt::format("is not in the format {}", format));
  }
  return {.head = Json::parse(start.substr(0, lineEnd), nullptr, false), .body = start.substr(lineEnd + 1)};
}

std::string_view withoutCrc(std::string_view bytes) {
  if (bytes.empty()) throw InputError("is empty");
  const std::string_view contents = bytes.substr(0, bytes.size() - kCrcDigits);
  if (!bytes.ends_with(crcOf(contents))) throw InputError("fails its checksum");
  return contents;
}

}  // namespace culehmer
