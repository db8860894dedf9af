#include "worker/daemon/slots/attempt_log.h"

#include <gmock/gmock.h>

#include <vector>

#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Le;
using testing::SizeIs;
using testing::StartsWith;

class AttemptLogTest : public testing::Test {
 protected:
  std::vector<std::string> lines;
  AttemptLog log{[this](const v1::LogLine& line) {
    lines.push_back(line.text());
    EXPECT_EQ(line.number(), lines.size());
  }};
};

TEST_F(AttemptLogTest, MakesLinesStorable) {
  log.Add(std::string("a\0\xff", 3));
  log.Add(std::string(20'000, 'x'));
  log.Finish();
  EXPECT_THAT(lines, ElementsAre("a\uFFFD\uFFFD", SizeIs(kMaxLogLineBytes)));
}

TEST_F(AttemptLogTest, KeepsBothEndsOfAFlood) {
  for (int i = 1; i <= 60'000; ++i) log.Add(std::to_string(i));
  log.Finish();
  ASSERT_EQ(lines.size(), 50'022);
  EXPECT_EQ(lines[49'999], "50000");
  EXPECT_THAT(lines[50'000], HasSubstr("limit"));
  EXPECT_EQ(lines[50'001], "[9980 lines left out]");
  EXPECT_EQ(lines[50'002], "59981");
  EXPECT_EQ(lines.back(), "60000");
}

TEST_F(AttemptLogTest, BoundsBytesToo) {
  for (int i = 0; i < 1000; ++i) log.Add(std::string(kMaxLogLineBytes, 'x'));
  EXPECT_EQ(lines.size(), kMaxLogBytes / kMaxLogLineBytes + 1);
}

TEST_F(AttemptLogTest, TheLastWordsAreAnExceptionWhateverALauncherAdds) {
  for (const char* line : {"no such file", " "}) log.Add(line);
  EXPECT_EQ(log.LastWords(), "no such file");
  for (const char* line :
       {"Key 'x' is not in struct", "    full_key: x", "",
        "Set the environment variable HYDRA_FULL_ERROR=1 for a complete stack trace."}) {
    log.Add(line);
  }
  EXPECT_EQ(log.LastWords(), "Key 'x' is not in struct");
  for (const char* line :
       {"[rank0]: Traceback (most recent call last):", "[rank0]:   File \"train.py\", line 1",
        "[rank0]: KeyError: 'lr'", "Traceback (most recent call last):", "  File \"torchrun\"",
        "torch.distributed.elastic.multiprocessing.errors.ChildFailedError:", "wandb: Synced"}) {
    log.Add(line);
  }
  EXPECT_EQ(log.LastWords(), "KeyError: 'lr'");
}

TEST_F(AttemptLogTest, AnErrorKeepsItsCauseAndTheLastLine) {
  EXPECT_EQ(log.WithTail("cause"), "cause");
  for (int i = 0; i < 100; ++i) log.Add(std::string(5000, 'x'));
  log.Add("last");
  EXPECT_THAT(log.WithTail("cause" + std::string(50'000, '!')),
              AllOf(StartsWith("cause"), EndsWith("\nlast"), SizeIs(Le(kMaxErrorBytes))));
}

}  // namespace
}  // namespace fairsweep
