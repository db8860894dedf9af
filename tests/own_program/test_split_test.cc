#include "tests/own_program/scene.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using TestSplit = Scene;

TEST_F(TestSplit, ReachesCommandsAndTheTrainerAndLeavesTrainingAsItWas) {
  cluster.StartWorker({"--allow-commands"});
  folder.Write("train.txt", SampleText());
  const std::string held_back = "Nothing in this sentence was ever trained on, or picked on.";
  folder.Write("test.txt", held_back);
  folder.WriteScript("job", R"(cp "$1" "$here/given"; echo '{"val_loss": 2, "test_loss": 3}')");
  const auto submit = [&](const std::string& name, std::string_view data, std::string_view more) {
    SubmitFile(absl::StrCat("name: ", name, "\nseeds: 1\ndata: {", data, "}\n",
                            "recipe: {budget: 512, context: 16, batch: 4, lr: 0.01}\n",
                            "architectures:\n  plain: {family: transformer, layers: 1, width: 8}\n",
                            more));
    return Finish(name);
  };
  const v1::Run without = submit("without", "train: train.txt", "");
  const v1::Run with = submit("with", "train: train.txt, test: test.txt",
                              "  own: {command: [./job, '{test}'], files: [job]}");
  EXPECT_NE(with.id(), without.id());
  EXPECT_EQ(with.metrics().at("val_loss"), without.metrics().at("val_loss"));
  EXPECT_NE(with.metrics().at("test_loss"), with.metrics().at("val_loss"));
  EXPECT_FALSE(without.metrics().contains("test_loss"));

  Await([&] { return cluster.Runs("with").at(1).state() == v1::RUN_STATE_SUCCEEDED; });
  EXPECT_EQ(folder.Read("given"), held_back);
  EXPECT_EQ(
      cluster.Sql(absl::StrCat("SELECT count(*) FROM blob_references JOIN blobs ON id = blob_id "
                               "WHERE size_bytes = ",
                               held_back.size())),
      "1");
}

}  // namespace
}  // namespace fairsweep
