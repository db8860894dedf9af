#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kCountParameters = R"py(
import sys
from safetensors.numpy import load_file
print(sum(tensor.size for tensor in load_file(sys.argv[1]).values()), end="")
)py";

TEST(Download, GivesWeightsThatPythonsSafetensorsOpens) {
  Cluster cluster;
  const std::string file = WriteSweep(cluster.folder(), "seeds: 1");
  const json plan = cluster.Json({"plan", file});
  cluster.Json({"submit", file});
  const std::string id = cluster.Runs("tiny")[0].id().substr(0, 12);
  const ProcessResult early = cluster.Run({"download", id});
  EXPECT_EQ(early.status.code, 1);
  EXPECT_THAT(early.err, HasSubstr("has no weights: its state is queued"));

  cluster.StartWorker();
  cluster.Json({"watch", "tiny"});
  const json result = cluster.Json({"download", id});
  EXPECT_EQ(result["path"], json(id + ".safetensors"));
  const std::string path = cluster.folder().path() / (id + ".safetensors");
  EXPECT_EQ(result["weights"]["sha256"], json(Sha256Hex(Must(ReadFile(path)))));
  const ProcessResult python =
      Must(RunToCompletion({.arguments = {ToolPath("python"), "-c", kCountParameters, path}}));
  EXPECT_EQ(plan["cells"][0]["parameters"], json(python.out)) << python.err;

  EXPECT_THAT(cluster.Run({"download", id}).err, HasSubstr("--force"));
  EXPECT_EQ(cluster.Json({"download", id, "--force", "--sweep", "tiny", "--attempt", "1"}), result);
  EXPECT_EQ(cluster.Run({"download", id, "--force", "--attempt", "2"}).status.code, 2);
  EXPECT_EQ(cluster.Run({"download", id, "--output", "no folder/weights"}).status.code, 2);
}

}  // namespace
}  // namespace fairsweep
