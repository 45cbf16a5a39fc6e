// The one owner of the card that a process uses.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "common/errors.h"
#include "gpu/open_device.h"

namespace culehmer {

// The user's input was good, but the card, its driver or a library is missing.
class NoCard : public InputError {
 public:
  using InputError::InputError;
};

// It is opened when first needed, since that takes a second and small exponents do without. A card that is
// lost stays lost: only a new process can use it again. Any thread may call these.
class Card {
 public:
  using Opener = std::function<std::shared_ptr<gpu::Device>(std::string_view name)>;

  // `name` is as -d takes it. Tests have openers of their own.
  explicit Card(std::string name, Opener open = [](std::string_view card) { return gpu::openDevice(card); });

  // Null if the card, its driver or a library is not there.
  [[nodiscard]] const std::shared_ptr<gpu::Device>& find();

  // Throws NoCard instead, with `remedy` after the cause.
  [[nodiscard]] const std::shared_ptr<gpu::Device>& require(std::string_view remedy = "");

  // After `find` has given null.
  [[nodiscard]] const std::string& whyMissing() const { return whyMissing_; }

 private:
  std::string name_;
  Opener open_;
  std::mutex mutex_;
  std::shared_ptr<gpu::Device> device_;
  std::string whyMissing_;
};

}  // namespace culehmer
