#include "run/card/card.h"

#include <fmt/format.h>

#include <utility>

namespace culehmer {

Card::Card(std::string name, Opener open) : name_(std::move(name)), open_(std::move(open)) {}

const std::shared_ptr<gpu::Device>& Card::find() {
  const std::scoped_lock lock(mutex_);
  if (device_ || !whyMissing_.empty()) return device_;
  try {
    device_ = open_(name_);
  } catch (const DeviceError& cause) {
    whyMissing_ = cause.what();
  }
  return device_;
}

const std::shared_ptr<gpu::Device>& Card::require(std::string_view remedy) {
  if (!find()) throw NoCard(fmt::format("card {} cannot be used: {}{}", name_, whyMissing_, remedy));
  return device_;
}

}  // namespace culehmer
