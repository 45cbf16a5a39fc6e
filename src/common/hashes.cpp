#include "common/hashes.h"

#include <blake2.h>
#include <fmt/ranges.h>
#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha3.h>
#include <nettle/version.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <span>

namespace culehmer {
namespace {

template <class Context>
std::string digestOf(std::string_view bytes, const nettle_hash& hash) {
  Context context{};
  std::string digest(hash.digest_size, '\0');
  hash.init(&context);
  hash.update(&context, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  auto* const result = reinterpret_cast<std::uint8_t*>(digest.data());
#if NETTLE_VERSION_MAJOR >= 4
  hash.digest(&context, result);
#else
  hash.digest(&context, digest.size(), result);
#endif
  return digest;
}

Bytef mirrored(Bytef bits) {
  bits = static_cast<Bytef>((bits & 0x55) << 1 | (bits >> 1 & 0x55));
  bits = static_cast<Bytef>((bits & 0x33) << 2 | (bits >> 2 & 0x33));
  return static_cast<Bytef>(bits << 4 | bits >> 4);
}

}  // namespace

std::string sha3(std::string_view bytes) { return digestOf<sha3_256_ctx>(bytes, nettle_sha3_256); }

std::string md5(std::string_view bytes) { return digestOf<md5_ctx>(bytes, nettle_md5); }

// It is zlib's in a mirror, but for the inversions at the start and the end.
std::uint32_t checkpointChecksum(std::string_view bytes) {
  std::array<Bytef, 1 << 15> piece{};
  uLong crc = UINT32_MAX;
  for (std::size_t at = 0; at < bytes.size(); at += piece.size()) {
    const std::string_view part = bytes.substr(at, piece.size());
    std::ranges::transform(part, piece.begin(), [](Bytef byte) { return mirrored(byte); });
    crc = crc32_z(crc, piece.data(), part.size());
  }
  std::uint32_t remainder = 0;
  for (const int shift : {0, 8, 16, 24})
    remainder = remainder << 8 | mirrored(static_cast<Bytef>(~crc >> shift));
  return remainder;
}

std::uint32_t zlibCrc32(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint64_t blake2b64(std::string_view bytes) {
  std::uint64_t digest = 0;
  blake2b(reinterpret_cast<std::uint8_t*>(&digest), bytes.data(), nullptr, sizeof digest, bytes.size(), 0);
  return digest;
}

std::string inHex(std::string_view bytes) {
  return fmt::format("{:02x}",
                     fmt::join(std::span(reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()), ""));
}

}  // namespace culehmer
