#include "common/hashes.h"

#include <fmt/format.h>
#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha3.h>
#include <nettle/version.h>

#include <cstdint>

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

}  // namespace

std::string sha3(std::string_view bytes) { return digestOf<sha3_256_ctx>(bytes, nettle_sha3_256); }

std::string md5(std::string_view bytes) { return digestOf<md5_ctx>(bytes, nettle_md5); }

std::string inHex(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<std::uint8_t>(byte));
  return text;
}

}  // namespace culehmer
