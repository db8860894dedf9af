// Holds examples/, and the pages that show them, to what the programs really do.

#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using testing::EndsWith;
using testing::HasSubstr;

// Relative to examples/, less the data that a user may have fetched.
std::vector<fs::path> ExampleFiles(std::string_view extension) {
  const fs::path root = SourcePath("examples");
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator(root); entry != end(entry); ++entry) {
    if (entry->path().filename() == "data") entry.disable_recursion_pending();
    if (entry->is_regular_file() && entry->path().string().ends_with(extension)) {
      files.push_back(entry->path().lexically_relative(root));
    }
  }
  return files;
}

void CopyExamples(const fs::path& folder) {
  for (const fs::path& file : ExampleFiles("")) {
    create_directories((folder / "examples" / file).parent_path());
    copy_file(SourcePath("examples") / file, folder / "examples" / file);
  }
}

TEST(Examples, EverySweepFilePlans) {
  const Cluster cluster;
  const fs::path folder = cluster.folder().path();
  const fs::path studies = folder / "examples/studies";
  CopyExamples(folder);
  RunScript(cluster, absl::StrCat("python '", SourcePath("tests/end_to_end").string(),
                                  "/stand_in_data.py' hub examples/studies/data\n"
                                  "HF_ENDPOINT=file://${PWD// /%20}/hub examples/studies/fetch.py "
                                  "tinystories shakespeare sst2 gpt2"));
  const std::string valid = Must(ReadFile(studies / "data/tinystories/valid.txt"));
  EXPECT_LE(valid.size(), 500'000);
  EXPECT_THAT(valid, EndsWith("model.\n"));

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

TEST(Examples, TheFirstSweepRunsAsItsPageSays) {
  const Cluster cluster;
  CopyExamples(cluster.folder().path());
  const auto run = [&](const std::string& script) {
    return RunScript(cluster, "unset FAIRSWEEP_SERVER; export FAIRSWEEP_HOME=$PWD/home\n" + script);
  };
  const absl::Cleanup down = [&] { run("fairsweep down"); };
  const auto step = [&](std::string_view marker) {
    return run(DocumentedBlock("docs/first-sweep.md", "sh", marker));
  };
  EXPECT_THAT(step("fairsweep init"), HasSubstr("runs"));
  cluster.folder().Write("sweep.yaml", DocumentedBlock("docs/first-sweep.md", "yaml", "name:"));
  EXPECT_THAT(step("fairsweep run "), HasSubstr("lr-unbracketed"));
  EXPECT_THAT(step("bracket: true"), testing::Not(HasSubstr("lr-unbracketed")));
  step("--html");
  EXPECT_THAT(Must(ReadFile(cluster.folder().path() / "first.html")), HasSubstr("<svg"));
  EXPECT_THAT(step("fairsweep import"), HasSubstr("routed is"));
}

}  // namespace
}  // namespace fairsweep
