// The checkpoints of one test. A codec says what they hold, and how that is turned into bytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "kinds/ll/ll_checkpoint.h"
#include "kinds/prp/prp_checkpoint.h"
#include "math/mersenne.h"
#include "saves/save_files.h"

namespace culehmer {

// Failed writes are reported, not thrown.
template <class Codec>
class CheckpointStore {
 public:
  using Checkpoint = Codec::Checkpoint;

  CheckpointStore(TestFiles files, Codec codec, Warn warn)
      : codec_(codec), files_(std::move(files), codec.type, std::move(warn)) {}

  // Throws InputError, whose message completes "the file ...", for a checkpoint of some other work.
  using Vet = std::function<void(const Checkpoint&)>;

  // Those that are intact and pass `vet`, the newest first. The others are named and set aside.
  [[nodiscard]] std::vector<Checkpoint> load(const Vet& vet = nullptr) {
    const LengthFloor floor = files_.loadFloor();
    std::vector<Checkpoint> intact;
    files_.load([&](std::string_view bytes) {
      Checkpoint checkpoint = Codec::decode(bytes, files_.names().exponent);
      if (vet) vet(checkpoint);
      checkpoint.floor.ofEngine = floor.ofEngine;
      intact.push_back(std::move(checkpoint));
    });
    return intact;
  }

  // Writes the newest, whose old contents become the one before.
  void save(const Checkpoint& checkpoint) { files_.save(Codec::encode(checkpoint), checkpoint.floor); }

  // Writes the newest, and leaves the one before alone.
  void overwrite(const Checkpoint& checkpoint) {
    files_.overwrite(Codec::encode(checkpoint), checkpoint.floor);
  }

  // For a Lucas-Lehmer state that has passed the Jacobi check.
  void saveChecked(const Checkpoint& checkpoint) {
    files_.saveAs(files_.names().jacobiCheckpoint(), Codec::encode(checkpoint));
  }

  void saveRejected(const Checkpoint& checkpoint) {
    files_.saveRejected(Codec::encode(checkpoint), checkpoint.term.iteration);
  }

  void saveCopy(const Checkpoint& checkpoint, const std::filesystem::path& archive) {
    files_.saveAs(files_.names().archivedCheckpoint(codec_.type, archive, checkpoint.term.iteration,
                                                    Codec::res64Of(checkpoint)),
                  Codec::encode(checkpoint));
  }

  // Whether the last attempt to write the newest failed.
  [[nodiscard]] bool isBehind() const { return files_.isBehind(); }

 private:
  Codec codec_;
  SaveFiles files_;
};

struct LlCodec {
  using Checkpoint = LlCheckpoint;
  static std::string encode(const Checkpoint& checkpoint) { return encodeCheckpoint(checkpoint); }
  static Checkpoint decode(std::string_view bytes, std::uint64_t p) { return decodeLlCheckpoint(bytes, p); }
  static std::uint64_t res64Of(const Checkpoint& checkpoint) { return res64(checkpoint.term); }

  WorkType type = WorkType::kLl;
};

struct PrpCodec {
  using Checkpoint = PrpCheckpoint;
  static std::string encode(const Checkpoint& checkpoint) { return encodeCheckpoint(checkpoint); }
  static Checkpoint decode(std::string_view bytes, std::uint64_t p) { return decodePrpCheckpoint(bytes, p); }
  static std::uint64_t res64Of(const Checkpoint& checkpoint) { return low64(checkpoint.term.value); }

  WorkType type = WorkType::kPrp;  // or kCert
};

using LlStore = CheckpointStore<LlCodec>;
using PrpStore = CheckpointStore<PrpCodec>;

}  // namespace culehmer
