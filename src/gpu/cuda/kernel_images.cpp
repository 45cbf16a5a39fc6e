#include "gpu/cuda/kernel_images.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <iterator>
#include <set>
#include <thread>
#include <vector>

#include "platform/locations.h"
#include "platform/stop_signals.h"

namespace culehmer::gpu {

KernelImages::KernelImages(int newestCudaMajor, int capability, bool portable)
    : compiler_(newestCudaMajor, capability),
      target_(compiler_.targetFor(capability)),
      cache_(platform::cacheFolder()) {
  target_.portable |= portable;
}

void KernelImages::prepare(std::span<const KernelSource> sources) {
  compileMissing(sources, platform::stopSignalled);
}

void KernelImages::compileMissing(std::span<const KernelSource> sources, Compiler::StopWanted stopWanted) {
  const std::scoped_lock lock(mutex_);
  std::vector<KernelSource> wanted;
  std::set<std::string> seen;
  std::ranges::copy_if(sources, std::back_inserter(wanted), [&](const KernelSource& source) {
    return !images_.contains(source.text()) && seen.insert(source.text()).second;
  });
  std::vector<std::string> images(wanted.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> threads(
      std::min<std::size_t>(wanted.size(), std::thread::hardware_concurrency() + 1));
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < wanted.size(); i = next++)
        images[i] = fromCache(wanted[i], stopWanted);
    });
  }
  for (auto& thread : threads) thread.get();
  for (std::size_t i = 0; i < wanted.size(); ++i) images_[wanted[i].text()] = std::move(images[i]);
}

std::string KernelImages::imageOf(const KernelSource& source) {
  compileMissing({&source, 1}, nullptr);
  const std::scoped_lock lock(mutex_);
  return images_.at(source.text());
}

std::string KernelImages::fromCache(const KernelSource& source, Compiler::StopWanted stopWanted) const {
  std::string recipe = fmt::format("NVRTC {}, capability {}, portable {}\n{}", compiler_.version(),
                                   target_.capability, target_.portable, source.text());
  for (const EmbeddedHeader& header : embeddedHeaders()) recipe += header.text;
  return cache_.get(recipe, [&] { return compiler_.compile(source, target_, stopWanted); });
}

}  // namespace culehmer::gpu
