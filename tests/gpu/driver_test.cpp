// The real card's code, over a mock of NVIDIA's driver. It is a program of its own, since the mock takes the
// driver's name.
#include <gmock/gmock.h>

#include "app/role.h"
#include "gpu/memory_test.h"
#include "gpu/open_device.h"
#include "platform/shared_library.h"
#include "run/exit_status.h"
#include "run/launch/launcher.h"
#include "tests/gpu/mock_driver.h"

namespace culehmer::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MockDriver : public testing::Test {
 protected:
  void SetUp() override {
    setHook([this](std::string_view call, unsigned attributes) {
      if (call == "cuLaunchKernelEx") launches.push_back(attributes);
      return call == failingCall ? failure : CUDA_SUCCESS;
    });
  }

  void TearDown() override { setHook(nullptr); }

  // Replays a run of two launches twice.
  static void runKernels(const gpu::DeviceLimits& limits = {}) {
    const auto card = gpu::openDevice("0", limits)->openQueue();
    const auto memory = card->allocate(1024);
    gpu::KernelSource source = gpu::MemoryTest::source();
    source.blocksInCluster = 2;
    const gpu::Launcher launch = card->load(source);
    const gpu::Recording run = card->record([&] {
      launch(2, &memory);
      launch(2, &memory);
    });
    run();
    run();
    card->finish();
  }

  template <class Error>
  void expectThrown(const char* call, CUresult result) {
    failingCall = call;
    failure = result;
    EXPECT_THAT([] { runKernels(); }, testing::ThrowsMessage<Error>(HasSubstr(call))) << result;
  }

  platform::SharedLibrary mock = platform::SharedLibrary::load(CULEHMER_MOCK_DRIVER).value();
  decltype(&setDriverHook) setHook = mock.find<decltype(setDriverHook)>("setDriverHook");
  std::string failingCall;
  CUresult failure = CUDA_SUCCESS;
  std::vector<unsigned> launches;  // how many attributes each had
};

TEST_F(MockDriver, WantOfMemoryOrATakenCardIsBusy) {
  for (const char* const call : {"cuCtxCreate_v2", "cuStreamCreate", "cuMemAlloc", "cuModuleLoadData",
                                 "cuLaunchKernelEx", "cuGraphInstantiateWithFlags"}) {
    expectThrown<CardBusy>(call, CUDA_ERROR_OUT_OF_MEMORY);
  }
  expectThrown<CardBusy>("cuCtxCreate_v2", CUDA_ERROR_DEVICE_UNAVAILABLE);
}

TEST_F(MockDriver, AKernelThatWillNotLoadOrLaunchIsARefusedPlan) {
  expectThrown<PlanRefused>("cuModuleLoadData", CUDA_ERROR_INVALID_PTX);
  expectThrown<PlanRefused>("cuFuncSetAttribute", CUDA_ERROR_INVALID_VALUE);
  expectThrown<PlanRefused>("cuLaunchKernelEx", CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
}

TEST_F(MockDriver, AStickyOrUnknownErrorLosesTheCard) {
  for (const CUresult result : {CUDA_ERROR_ILLEGAL_ADDRESS, CUDA_ERROR_LAUNCH_TIMEOUT,
                                CUDA_ERROR_ECC_UNCORRECTABLE, CUDA_ERROR_UNKNOWN}) {
    expectThrown<CardLost>("cuGraphLaunch", result);
  }
}

TEST_F(MockDriver, LaunchesUsuallyOverlapAndClusterInAGraph) {
  runKernels();
  EXPECT_THAT(launches, ElementsAre(2, 2));
}

class EndedWorker final : public platform::ChildProcess {
 public:
  explicit EndedWorker(int status) : status_(status) {}
  void relayStop() override {}
  std::optional<int> exitStatus() override { return status_; }

 private:
  int status_;
};

TEST_F(MockDriver, ACardThatHangsInGraphsGoesOnWithPlainLaunchesAfterTheSecondLoss) {
  failingCall = "cuGraphLaunch";
  failure = CUDA_ERROR_LAUNCH_TIMEOUT;
  const auto start = [&](std::size_t losses) {
    try {
      launches.clear();
      runKernels({.plainLaunches = roleAfter(losses) == Role::kPlain});
      return std::make_unique<EndedWorker>(kExitDone);
    } catch (const CardLost&) {
      return std::make_unique<EndedWorker>(kExitCardLost);
    }
  };
  const WorkerToLaunch worker{.name = "it", .start = start};
  std::chrono::steady_clock::time_point clock;
  std::vector<std::string> warnings;
  EXPECT_EQ(launch({&worker, 1}, false,
                   {.warn = [&](const std::string& line) { warnings.push_back(line); },
                    .stopRequested = [] { return false; },
                    .now = [&] { return clock; },
                    .sleep = [&](std::chrono::milliseconds time) { clock += time; }}),
            kExitDone);
  EXPECT_THAT(warnings,
              ElementsAre(testing::EndsWith("(attempt 1 of 5)"), testing::EndsWith("with plain launches")));
  EXPECT_THAT(launches, ElementsAre(0, 0, 0, 0));
}

}  // namespace
}  // namespace culehmer::test
