#include "saves/floor_file.h"

#include <fmt/format.h>

#include <sstream>

#include "common/errors.h"
#include "common/io/crc.h"

namespace culehmer {

std::string encodeFloor(const LengthFloor& floor) {
  std::string text = "cuLehmer-lengths-1\n";
  for (const auto& [engine, length] : floor.ofEngine) text += fmt::format("{} {}\n", engine, length);
  return text + fmt::format("{:08x}\n", checkpointChecksum(text));
}

LengthFloor decodeFloor(std::string_view bytes) {
  std::istringstream text{std::string(bytes)};
  LengthFloor floor;
  std::string format;
  std::string engine;
  text >> format;
  for (std::uint64_t length = 0; text >> engine >> length;) floor.raise(engine, length);
  // Writing it again tests the format's name and the checksum too.
  if (encodeFloor(floor) != bytes) throw InputError("is damaged");
  return floor;
}

}  // namespace culehmer
