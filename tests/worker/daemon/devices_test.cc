#include "worker/daemon/slots/devices.h"

#include <gmock/gmock.h>
#include <sched.h>

#include <thread>

#include "absl/strings/str_join.h"
#include "tests/support/scripts.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

std::string SlotsFor(int gpus, std::string_view wanted, std::optional<int> slots = std::nullopt) {
  std::vector<TrainerDevice> devices = {{.id = "cpu"}};
  for (int i = 0; i < gpus; ++i) devices.push_back({.id = absl::StrCat("cuda:", i)});
  const auto plan = PlanSlots(devices, wanted, slots, /*cores=*/3);
  if (!plan.ok()) return std::string(plan.status().message());
  return absl::StrJoin(*plan, " ", [](std::string* out, const auto& slot) { *out += slot.id; });
}

TEST(DevicesTest, PlansSlots) {
  EXPECT_EQ(SlotsFor(0, "auto"), "cpu cpu cpu");
  EXPECT_EQ(SlotsFor(2, "auto"), "cuda:0 cuda:1");
  EXPECT_EQ(SlotsFor(2, "cuda", 2), "cuda:0 cuda:0 cuda:1 cuda:1");
  EXPECT_EQ(SlotsFor(2, "cuda:1"), "cuda:1");
  EXPECT_EQ(SlotsFor(2, "cpu", 1), "cpu");
  EXPECT_THAT(SlotsFor(1, "cuda:1"), HasSubstr("it has cpu, cuda:0"));
}

TEST(DevicesTest, TakesTheCpuOrSaysWhyATrainerWithCudaHasNoGpu) {
  const ScriptFolder folder;
  const auto description = DescribeTrainer(folder.WriteScript("trainer", R"(
      echo '{"numerics_version":1,"devices":[{"device":"cpu","name":"","no_gpu":"no driver"}]}')"));
  const std::vector<TrainerDevice>& devices = description.value().devices;
  EXPECT_EQ(PlanSlots(devices, "auto", 1, /*cores=*/3).value().at(0).id, "cpu");
  EXPECT_THAT(PlanSlots(devices, "cuda", 1, /*cores=*/3).status().message(),
              HasSubstr("it has cpu (no driver)"));
}

TEST(DevicesTest, FindsTheDescriptionAmongOtherLines) {
  const ScriptFolder folder;
  const auto description = DescribeTrainer(folder.WriteScript("trainer", R"(echo banner; echo '{}'
      echo '{"numerics_version":7,"devices":[{"device":"cuda:0","name":"H100"}]}')"));
  EXPECT_EQ(description.value().numerics_version, 7);
  EXPECT_EQ(description.value().devices.at(0).name, "H100");
  EXPECT_THAT(DescribeTrainer(folder.WriteScript("broken", "echo no libtorch >&2; exit 127"))
                  .status()
                  .message(),
              HasSubstr("no libtorch"));
}

TEST(DevicesTest, PicksASlotsGpuAmongTheWorkersOwn) {
  EXPECT_EQ(VisibleDevices("cuda:1", std::nullopt), "1");
  EXPECT_EQ(VisibleDevices("cuda:1", "4, 6,7"), "6");
  EXPECT_EQ(VisibleDevices("cuda:0", "GPU-8932f937,GPU-1"), "GPU-8932f937");
  EXPECT_EQ(VisibleDevices("cuda:1", "4"), "");
  EXPECT_EQ(VisibleDevices("cpu", "4"), "");
}

TEST(CoresTest, KeepsToTheAffinityMask) {
  std::thread([] {
    cpu_set_t mask{};
    CPU_SET(sched_getcpu(), &mask);
    ASSERT_EQ(sched_setaffinity(0, sizeof(mask), &mask), 0);
    EXPECT_EQ(UsableCores(), 1);
  }).join();
}

TEST(CoresTest, FindsTheTightestQuota) {
  const ScriptFolder root;
  const auto write = [&](const std::filesystem::path& file, std::string_view content) {
    std::filesystem::create_directories(root.path() / file.parent_path());
    ASSERT_TRUE(WriteFileAtomically(root.path() / file, content).ok());
  };
  write("job/cpu.max", "250000 100000\n");
  write("job/step/cpu.max", "max 100000\n");
  write("job/step/task/cpu.max", "800000 100000\n");
  EXPECT_EQ(CpuQuota("0::/job/step/task\n", root.path()), 2.5);
  EXPECT_EQ(CpuQuota("0::/\n", root.path()), std::nullopt);

  write("cpu/cpu.cfs_period_us", "100000\n");
  write("cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(CpuQuota("4:cpu,cpuacct:/docker/abc\n", root.path()), std::nullopt);
  write("cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(CpuQuota("4:cpu,cpuacct:/docker/abc\n", root.path()), 0.5);
  EXPECT_EQ(CpuQuota("3:cpuset:/\n", root.path()), std::nullopt);
}

}  // namespace
}  // namespace fairsweep
