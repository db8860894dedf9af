// Corpora, checkpoints and weights in the shared folder, under the real programs.

#include "common/rpc/shared_folder.h"

#include <csignal>

#include "common/rpc/blobs.h"
#include "tests/own_program/scene.h"
#include "tests/support/places.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

struct SharedPlace {
  const TempFolder place;
  const SharedFolder shared{place.path()};
  const ScopedVariable threshold{"FAIRSWEEP_SHARE_ABOVE", "1000"};
};

// The folder is a base, so that it exists before the scene starts.
// NOLINTNEXTLINE(misc-multiple-inheritance)
class Shared : protected SharedPlace, public Scene {
 protected:
  Shared() : Scene({"--shared", place.path(), "--blob-grace", "2s", "--lease", "2s"}) {}

  bool IsKept(std::string_view content) const {
    return shared.Outputs().SizeOf(Sha256Hex(content)).has_value();
  }

  // As a worker would.
  v1::Blob Put(std::string_view content) const {
    const v1::Blob blob = Must(shared.Outputs().AddFile(folder.Write("file", content)));
    Must(AnnounceSharedFile(cluster.connection(), blob));
    return blob;
  }

  // Returns once the server has looked at all that was unused before the call.
  void AwaitCollection() const {
    Put("litter");
    Await([&] { return !IsKept("litter"); });
  }

  Puppet Sharer() const { return Puppet(cluster.connection(), 16, "cpu", {.shared_folder = true}); }
};

TEST_F(Shared, ACorpusAndWeightsNeverPassThroughTheDatabase) {
  folder.Write("text.txt", SampleText());
  cluster.Json({"submit", "--shared", place.path(), folder.Write("sweep.yaml", R"(
name: large
data: {train: text.txt, valid: text.txt}
recipe: {budget: 512, context: 16, batch: 4}
seeds: 1
architectures: {plain: {family: transformer, layers: 1, width: 8}}
)")});
  EXPECT_THAT(Puppet(cluster.connection()).Claim(1), IsEmpty());
  cluster.StartWorker({"--shared", place.path()});
  const v1::Run run = Finish("large");
  ASSERT_EQ(run.state(), v1::RUN_STATE_SUCCEEDED) << run.error();
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM blob_chunks"), "0");
  EXPECT_EQ(CountNamed(cluster.folder().path() / "cache", Sha256Hex(SampleText())), 0);

  EXPECT_THAT(cluster.Run({"download", run.id()}).err, HasSubstr("--shared"));
  cluster.Json({"download", run.id(), "--shared", place.path(), "-o", folder.path() / "weights"});
  EXPECT_TRUE(IsKept(folder.Read("weights")));
  cluster.Json({"delete", "large"});
  Await([&] { return !IsKept(folder.Read("weights")); });
  EXPECT_TRUE(shared.SizeOf(Sha256Hex(SampleText())));
}

TEST_F(Shared, ATrainerResumesFromThereOnAnotherWorker) {
  // Its first trainer falls silent after a checkpoint.
  const std::string trainer = folder.WriteScript(
      "trainer", absl::StrCat("trainer='", ProgramPath("fairsweep-trainer"), R"sh('
        [ $# = 0 ] || exec "$trainer" "$@"
        "$trainer" | { sed -u '/"checkpoint"/q'; sleep 600; })sh"));
  cluster.Submit(TinySpec({8}, 1));
  const Process& doomed = cluster.StartWorker(
      {"--shared", place.path(), "--trainer", trainer, "--checkpoint-every", "0s"});
  AwaitCheckpoint();
  doomed.Signal(SIGKILL);
  EXPECT_EQ(cluster.Sql("SELECT checkpoint_is_shared FROM runs"), "t");
  cluster.StartWorker({"--shared", place.path(), "--cache", folder.path() / "other cache"});
  const v1::Run run = Finish("test");
  ASSERT_EQ(run.state(), v1::RUN_STATE_SUCCEEDED) << run.error();
  const v1::Attempt attempt = Describe(run).attempts(1);
  EXPECT_TRUE(attempt.has_resumed_from_step());

  // Only the weights stay, beside the folder for incoming files.
  Await([&] { return CountNamed(shared.Outputs().path(), "") == 2; });
  EXPECT_TRUE(shared.Outputs().Find(attempt.weights()).ok());
  cluster.Json({"rerun", "test", "--where", "seed=0"});
  EXPECT_EQ(Describe(Finish("test")).attempts(2).weights().sha256(), attempt.weights().sha256());
}

TEST_F(Shared, AFileStaysForAsLongAsAnyRunRefersToIt) {
  const Puppet worker = Sharer();
  for (const int width : {8, 12}) {
    cluster.Submit(TinySpec({width}, 1));
    v1::AttemptReport report = SuccessReport(worker.ClaimOne(), 1);
    *report.mutable_ending()->mutable_weights() = Put("weights");
    worker.Report({report});
  }
  cluster.Json({"delete", "1"});
  AwaitCollection();
  EXPECT_TRUE(IsKept("weights"));
  cluster.Json({"delete", "2"});
  Await([&] { return !IsKept("weights"); });
}

TEST_F(Shared, AWorkerWithoutItLeavesACheckpointToOneThatHasItOrElseStartsAfresh) {
  const Puppet sharer = Sharer();
  cluster.Submit(TinySpec({8}, 1));
  v1::AttemptReport report;
  report.set_attempt_id(sharer.ClaimOne());
  (*report.mutable_checkpoint()->mutable_files())["state"] = Put("state");
  report.mutable_ending()->set_state(v1::ATTEMPT_STATE_RELEASED);
  sharer.Report({report});
  cluster.Sql("UPDATE workers SET lease = '1 hour'");

  const Puppet other(cluster.connection());
  EXPECT_THAT(other.Claim(1), IsEmpty());
  EXPECT_TRUE(sharer.Claim(1).at(0).resume_from().files().at("state").shared());
  sharer.Close();
  EXPECT_FALSE(other.Claim(1).at(0).has_resume_from());
  Await([&] { return !IsKept("state"); });
}

TEST_F(Shared, ASweepKeepsTheFilesThatItShips) {
  Submit("own", "echo small enough for a blob");
  Must(UploadBlob(cluster.connection(), "litter"));
  Await([&] { return cluster.Sql("SELECT 1 FROM blobs WHERE unused_since IS NOT NULL").empty(); });
  EXPECT_EQ(cluster.Sql("SELECT string_agg(sha256, ' ') FROM blobs"),
            Sha256Hex(folder.Read("job")));
}

TEST(SharedFolder, RefusesABadPlaceOrThresholdAndADamagedFile) {
  const TempFolder folder;
  EXPECT_THAT(SharedFolder::Open(folder.path() / "unmounted/shared").status(),
              IsError(absl::StatusCode::kInvalidArgument, "unmounted"));
  const SharedFolder shared = Must(SharedFolder::Open(folder.path()));
  const v1::Blob blob = Must(shared.AddFile(folder.Write("file", "right")));
  folder.Write(blob.sha256(), "wrong");
  EXPECT_TRUE(absl::IsDataLoss(shared.CopyOut(blob, folder.path() / "copy")));
  EXPECT_FALSE(exists(folder.path() / "copy"));
  const ScopedVariable threshold("FAIRSWEEP_SHARE_ABOVE", "2B");
  EXPECT_THAT(SharedFolder::Open(folder.path()).status(),
              IsError(absl::StatusCode::kInvalidArgument, "FAIRSWEEP_SHARE_ABOVE"));
}

}  // namespace
}  // namespace fairsweep
