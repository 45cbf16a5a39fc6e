// The one owner of the card that a process uses.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "common/errors.h"
#include "common/patience.h"
#include "common/warn.h"
#include "gpu/open_device.h"

namespace culehmer {

// The user's input was good, but the card, its driver or a library is missing.
class NoCard : public InputError {
 public:
  using InputError::InputError;
};

// The user's side of a wait for a card that another program has filled.
struct CardWait {
  Sleep sleep = [](Seconds /*time*/) { return false; };
  Warn warn = [](const std::string& /*line*/) {};
};

// It is opened when first needed, since that takes a second and small exponents do without. A card that is
// lost stays lost: only a new process can use it again. One that is busy is waited for, until a stop request
// throws Interrupted. Any thread may call these.
class Card {
 public:
  using Opener = std::function<std::shared_ptr<gpu::Device>(std::string_view name)>;

  // `name` is as -d takes it. Tests have openers of their own.
  explicit Card(
      std::string name, Opener open = [](std::string_view card) { return gpu::openDevice(card); },
      CardWait wait = {});

  // Null if the card, its driver or a library is not there.
  [[nodiscard]] const std::shared_ptr<gpu::Device>& find();

  // Throws NoCard instead, with `remedy` after the cause.
  [[nodiscard]] const std::shared_ptr<gpu::Device>& require(std::string_view remedy = "");

  // A queue of the caller's own, where the card can have several. Null as for `find`.
  [[nodiscard]] std::shared_ptr<gpu::Device> openQueue();

  // After `find` has given null.
  [[nodiscard]] const std::string& whyMissing() const { return whyMissing_; }

 private:
  std::shared_ptr<gpu::Device> onceFree(const std::function<std::shared_ptr<gpu::Device>()>& open) const;

  std::string name_;
  Opener open_;
  CardWait wait_;
  std::mutex mutex_;
  std::shared_ptr<gpu::Device> device_;
  std::string whyMissing_;
};

}  // namespace culehmer
