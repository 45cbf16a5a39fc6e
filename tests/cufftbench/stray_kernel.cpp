// Preloaded into the program, this waits for its first checkpoint and then runs a kernel that writes to a bad
// address. That spoils the card for the whole process. It does so once in a folder.
#include <dlfcn.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <thread>

namespace {

constexpr const char* kCheckpoint = "c756839";
constexpr const char* kMark = "strayed";

constexpr const char* kKernel = R"(
.version 7.0
.target sm_60
.address_size 64
.entry stray() {
  .reg .b64 nowhere;
  mov.b64 nowhere, 8;
  st.global.u64 [nowhere], nowhere;
  ret;
})";

template <class... Arguments>
void call(void* driver, const char* name, Arguments... arguments) {
  reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name))(arguments...);
}

void stray() {
  void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* context = nullptr;
  void* module = nullptr;
  void* kernel = nullptr;
  call(driver, "cuInit", 0U);
  call(driver, "cuDevicePrimaryCtxRetain", &context, 0);
  call(driver, "cuCtxSetCurrent", context);
  call(driver, "cuModuleLoadData", &module, kKernel);
  call(driver, "cuModuleGetFunction", &kernel, module, "stray");
  while (!std::filesystem::exists(kCheckpoint)) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  std::ofstream(kMark).put('\n');
  call(driver, "cuLaunchKernel", kernel, 1U, 1U, 1U, 1U, 1U, 1U, 0U, nullptr, nullptr, nullptr);
  call(driver, "cuCtxSynchronize");
}

[[gnu::constructor]] void begin() {
  if (!std::filesystem::exists(kMark)) std::thread(stray).detach();
}

}  // namespace
