#include "worker/trainer/system/memory.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <string>

namespace fairsweep::trainer {
namespace {

class AvailableMemoryTest : public ::testing::Test {
 protected:
  void SetUp() override {
    std::string path = ::testing::TempDir() + "root-XXXXXX";
    ASSERT_NE(mkdtemp(path.data()), nullptr);
    root = path;
    Write("proc/meminfo", "MemTotal: 900 kB\nMemFree: 1 kB\nMemAvailable: 8 kB\n");
  }
  void TearDown() override { std::filesystem::remove_all(root); }

  void Write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  }

  std::filesystem::path root;
};

TEST_F(AvailableMemoryTest, IsTheMachinesWhereNoGroupIsTighter) {
  Write("proc/self/cgroup", "0::/\n");
  Write("sys/fs/cgroup/memory.max", "9000\n");
  EXPECT_EQ(AvailableMemory(root).bytes, 8192);
}

TEST_F(AvailableMemoryTest, HeedsAGroupAboveItsOwn) {
  Write("proc/self/cgroup", "0::/job/step\n");
  Write("sys/fs/cgroup/job/memory.max", "5000\n");
  Write("sys/fs/cgroup/job/step/memory.max", "max\n");
  EXPECT_EQ(AvailableMemory(root).bytes, 5000);
  EXPECT_EQ(AvailableMemory(root).source, "the control group's limit");
}

TEST_F(AvailableMemoryTest, ReadsTheFirstVersionOfControlGroups) {
  Write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/job\n0::/\n");
  Write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "3000\n");
  EXPECT_EQ(AvailableMemory(root).bytes, 3000);
}

}  // namespace
}  // namespace fairsweep::trainer
