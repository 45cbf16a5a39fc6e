#include "run/card/card.h"

#include <fmt/format.h>

#include <utility>

namespace culehmer {

Card::Card(std::string name, Opener open, CardWait wait)
    : name_(std::move(name)), open_(std::move(open)), wait_(std::move(wait)) {}

const std::shared_ptr<gpu::Device>& Card::find() {
  const std::scoped_lock lock(mutex_);
  if (device_ || !whyMissing_.empty()) return device_;
  try {
    device_ = onceFree([this] { return open_(name_); });
  } catch (const gpu::Unavailable& cause) {
    whyMissing_ = cause.what();
  }
  return device_;
}

const std::shared_ptr<gpu::Device>& Card::require(std::string_view remedy) {
  if (!find()) throw NoCard(fmt::format("card {} cannot be used: {}{}", name_, whyMissing_, remedy));
  return device_;
}

std::shared_ptr<gpu::Device> Card::openQueue() {
  if (!find()) return nullptr;
  const std::shared_ptr<gpu::Device> queue = onceFree([this] { return device_->openQueue(); });
  return queue ? queue : device_;
}

std::shared_ptr<gpu::Device> Card::onceFree(const std::function<std::shared_ptr<gpu::Device>()>& open) const {
  constexpr Seconds kBetweenTries{2};
  for (bool isFirst = true;; isFirst = false) {
    try {
      return open();
    } catch (const CardBusy& busy) {
      if (isFirst) wait_.warn(fmt::format("{}; waiting until card {} is free", busy.what(), name_));
      if (!wait_.sleep(kBetweenTries)) throw Interrupted();
    }
  }
}

}  // namespace culehmer
