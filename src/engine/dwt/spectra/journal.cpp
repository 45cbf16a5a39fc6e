#include "engine/dwt/spectra/journal.h"

#include <utility>

namespace culehmer {
namespace {

std::shared_ptr<Journal::Page> pagesOnHost(gpu::Device& device, std::size_t count) {
  return std::static_pointer_cast<Journal::Page>(device.allocatePinned(count * sizeof(Journal::Page)));
}

}  // namespace

Journal::Journal(gpu::Device& device)
    : device_(&device),
      pages_(device, kPages),
      blanks_(pagesOnHost(device, kPages)),
      copies_(pagesOnHost(device, kPages)) {}

Journal::Page* Journal::nextPage() {
  if (used_ == kPages) {
    for (Page& page : std::span(blanks_.get(), kPages)) {
      page = {};
      page.current.sequence = ++sequence_;
    }
    device_->copy(pages_.data(), blanks_.get(), kPages * sizeof(Page));
    used_ = read_ = 0;
  }
  return pages_.data() + used_++;
}

std::span<const Journal::Page> Journal::read() {
  const std::size_t first = std::exchange(read_, used_);
  const std::span<Page> fresh(copies_.get(), used_ - first);
  if (!fresh.empty()) device_->copy(fresh.data(), pages_.data() + first, fresh.size_bytes());
  device_->finish();
  return fresh;
}

}  // namespace culehmer
