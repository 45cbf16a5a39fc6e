#include "common/hashes.h"

#include <fmt/format.h>
#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha3.h>
#include <nettle/version.h>

#include <algorithm>
#include <array>
#include <bit>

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

// Table k holds the remainder of a byte that k zero bytes follow, so that eight bytes go in one step.
constexpr auto kRemainders = [] {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte << 24;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder << 1) ^ ((remainder >> 31) * 0x04C11DB7U);
      table[byte] = remainder;
    }
  }
  return tables;
}();

constexpr std::array<std::uint32_t, 256> kCrcOfByte = [] {
  constexpr std::uint32_t kReflectedPolynomial = 0xEDB88320;
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc % 2 * kReflectedPolynomial);
    table[byte] = crc;
  }
  return table;
}();

// BLAKE2b, in the names of RFC 7693.
using State = std::array<std::uint64_t, 8>;
constexpr std::size_t kBlockBytes = 128;
constexpr std::size_t kRounds = 12;
constexpr State kIv = {0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
                       0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179};

// The order in which each round takes the block's sixteen words: a hex digit each, from the left.
constexpr std::array<std::uint64_t, 10> kSigma = {
    0x0123456789ABCDEF, 0xEA489FD61C02B753, 0xB8C052FDAE367194, 0x7931DCBE265A40F8, 0x905724AFE1BC683D,
    0x2C6A0B834D75FE19, 0xC51FED4A0763928B, 0xDB7EC13950F4862A, 0x6FE9B308C2D714A5, 0xA2847615FB9E3CD0};

// The four words that each step of a round mixes: the columns of a 4 by 4 square, then its diagonals.
constexpr std::array<std::array<std::size_t, 4>, 8> kSteps = {{{0, 4, 8, 12},
                                                               {1, 5, 9, 13},
                                                               {2, 6, 10, 14},
                                                               {3, 7, 11, 15},
                                                               {0, 5, 10, 15},
                                                               {1, 6, 11, 12},
                                                               {2, 7, 8, 13},
                                                               {3, 4, 9, 14}}};

void compress(State& h, std::string_view block, std::uint64_t bytesSoFar, bool isLast) {
  std::array<std::uint64_t, 16> m{};
  for (std::size_t i = 0; i < block.size(); ++i) {
    m[i / 8] |= std::uint64_t{static_cast<std::uint8_t>(block[i])} << i % 8 * 8;
  }
  std::array<std::uint64_t, 16> v{};
  std::ranges::copy(kIv, std::ranges::copy(h, v.begin()).out);
  v[12] ^= bytesSoFar;
  if (isLast) v[14] = ~v[14];

  for (std::size_t round = 0; round < kRounds; ++round) {
    std::uint64_t order = kSigma[round % kSigma.size()];
    for (const auto [a, b, c, d] : kSteps) {
      for (const auto [first, second] : {std::array{32, 24}, std::array{16, 63}}) {
        order = std::rotl(order, 4);
        v[a] += v[b] + m[order % 16];
        v[d] = std::rotr(v[d] ^ v[a], first);
        v[c] += v[d];
        v[b] = std::rotr(v[b] ^ v[c], second);
      }
    }
  }
  for (std::size_t i = 0; i < h.size(); ++i) h[i] ^= v[i] ^ v[i + h.size()];
}

}  // namespace

std::string sha3(std::string_view bytes) { return digestOf<sha3_256_ctx>(bytes, nettle_sha3_256); }

std::string md5(std::string_view bytes) { return digestOf<md5_ctx>(bytes, nettle_md5); }

std::uint32_t checkpointChecksum(std::string_view bytes) {
  std::uint32_t remainder = 0;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    std::uint32_t next = 0;
    for (std::size_t i = 0; i < 8; ++i, remainder <<= 8) {
      next ^= kRemainders[7 - i][(remainder >> 24) ^ static_cast<std::uint8_t>(bytes[i])];
    }
    remainder = next;
  }
  for (const char byte : bytes) {
    remainder = (remainder << 8) ^ kRemainders[0][(remainder >> 24) ^ static_cast<std::uint8_t>(byte)];
  }
  return remainder;
}

std::uint32_t zlibCrc32(std::string_view bytes) {
  std::uint32_t crc = UINT32_MAX;
  for (const char byte : bytes) crc = (crc >> 8) ^ kCrcOfByte[(crc ^ static_cast<std::uint8_t>(byte)) % 256];
  return ~crc;
}

std::uint64_t blake2b64(std::string_view bytes) {
  constexpr std::uint64_t kParameters = 0x01010008;  // not a tree, no key, 8 bytes of digest
  State h = kIv;
  h[0] ^= kParameters;
  std::size_t done = 0;
  for (; bytes.size() - done > kBlockBytes; done += kBlockBytes) {
    compress(h, bytes.substr(done, kBlockBytes), done + kBlockBytes, false);
  }
  compress(h, bytes.substr(done), bytes.size(), true);
  return h[0];
}

std::string inHex(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<std::uint8_t>(byte));
  return text;
}

}  // namespace culehmer
