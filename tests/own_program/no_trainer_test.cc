// A worker that is installed without the trainer, as pip's is.

#include <filesystem>

#include "common/process/environment.h"
#include "tests/own_program/scene.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

class NoTrainer : public Scene {
 protected:
  Process StartAlone(const std::string& device) const {
    const std::filesystem::path program = folder.path() / "fairsweep-worker";
    copy_file(ProgramPath("fairsweep-worker"), program);
    return Must(Process::Start(
        {.arguments = {program, "--server", cluster.connection().address(), "--allow-commands",
                       "--device", device, "--name", "light", "--cache", folder.path() / "cache"},
         .environment = {{"FAIRSWEEP_TOKEN", cluster.token()},
                         {"CUDA_VISIBLE_DEVICES", "2,0"},
                         {"PATH", absl::StrCat(folder.path().string(), ":",
                                               GetVariable("PATH").value_or(""))}},
         .dies_with_parent = true}));
  }
};

TEST_F(NoTrainer, ServesCommandsAndLeavesFamiliesToOthers) {
  const Process worker = StartAlone("cpu");
  folder.Write("text.txt", SampleText());
  SubmitFile(R"(name: both
seeds: 1
data: {train: text.txt}
recipe: {context: 16, batch: 8, budget: 1K, lr: 0.01}
architectures:
  tf: {family: transformer, layers: 1, width: 8}
  own: {command: [echo, '{"val_loss": 2}']}
)");
  Await([&] { return cluster.Runs("both").at(1).state() == v1::RUN_STATE_SUCCEEDED; });
  EXPECT_EQ(cluster.Runs("both").at(0).attempt_count(), 0);
  EXPECT_THAT(cluster.Run({"workers"}).out, HasSubstr("commands only"));
  Command watch = cluster.Cli({"watch", "both"});
  watch.out = watch.err = folder.path() / "said";
  const Process watcher = Must(Process::Start(watch));
  Await(
      [&] { return absl::StrContains(folder.Read("said"), "light: it has no fairsweep-trainer"); });
  cluster.StartWorker();
  EXPECT_EQ(Finish("both").state(), v1::RUN_STATE_SUCCEEDED);
}

TEST_F(NoTrainer, FindsTheGpusThatItMayUse) {
  folder.WriteScript("nvidia-smi", R"(printf 'First\nSecond\nThird\n')");
  const Process worker = StartAlone("auto");
  Submit("gpu", R"(echo "{\"val_loss\": 1$CUDA_VISIBLE_DEVICES}")");
  EXPECT_THAT(Finish("gpu").value(), testing::AnyOf(12, 10));
  const nlohmann::json slots = cluster.Json({"workers"})["workers"][0]["slots"];
  ASSERT_EQ(slots.size(), 2);
  EXPECT_EQ(slots[0]["name"], "Third");
  EXPECT_EQ(slots[1]["name"], "First");
}

}  // namespace
}  // namespace fairsweep
