// Holds examples/, and the pages that show them, to what the programs really do.

#include <filesystem>

#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using testing::EndsWith;
using testing::HasSubstr;

TEST(Examples, EverySweepFilePlans) {
  const Cluster cluster;
  const fs::path folder = cluster.folder().path();
  const fs::path studies = folder / "examples/studies";
  CopyExamples(folder);
  RunScript(cluster, absl::StrCat("python '", SourcePath("tests/end_to_end").string(),
                                  "/stand_in_data.py' hub examples/studies/data\n"
                                  "HF_ENDPOINT=file://${PWD// /%20}/hub examples/studies/fetch.py "
                                  "tinystories shakespeare sst2 gpt2"));
  const std::string held_out = Must(ReadFile(studies / "data/tinystories/valid.txt")) +
                               Must(ReadFile(studies / "data/tinystories/test.txt"));
  EXPECT_NEAR(held_out.size(), 999'950, 50);
  EXPECT_THAT(held_out, EndsWith(".\n"));

  const std::vector<fs::path> files = ExampleFiles(".yaml");
  EXPECT_GE(files.size(), 12);
  for (const fs::path& file : files) {
    const nlohmann::json plan = cluster.Json({"plan", "examples" / file});
    EXPECT_GT(plan["verdict_count"], 0) << file;
    if (file != "studies/hypersurface/full.yaml") continue;
    EXPECT_EQ(plan["cells"].front()["parameters"], "169906944");
    EXPECT_EQ(plan["cells"].back()["parameters"], "27162624");
  }
}

TEST(Examples, EachStudysPageHasTheVerdictsOfItsKeptResults) {
  const Cluster cluster;
  std::vector<fs::path> files = ExampleFiles(".csv");
  std::ranges::copy(ExampleFiles(".json"), std::back_inserter(files));
  EXPECT_GE(files.size(), 7);
  for (const fs::path& file : files) {
    const fs::path results = SourcePath("examples") / file;
    const std::string study = file.parent_path().filename();
    const std::string page = Must(ReadFile(SourcePath("docs/studies/" + study + ".md")));
    const fs::path claims = fs::path(results).replace_extension(".yaml");
    Arguments arguments = {"import", results, "--name", "kept"};
    if (file.extension() == ".csv") arguments.insert(arguments.end(), {"--claims", claims});
    cluster.Json(arguments);
    const nlohmann::json report = cluster.Json({"report", "kept"});
    EXPECT_FALSE(report["verdicts"].empty()) << file;
    for (const nlohmann::json& verdict : report["verdicts"]) {
      EXPECT_THAT(page, HasSubstr(verdict["summary"].get<std::string>())) << file;
    }
  }
}

}  // namespace
}  // namespace fairsweep
