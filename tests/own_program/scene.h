#pragma once

#include <string>
#include <string_view>

#include "tests/support/cluster.h"
#include "tests/support/scripts.h"

namespace fairsweep {

// A cluster, and sweeps of shell scripts for it.
class Scene : public testing::Test {
 protected:
  explicit Scene(const Arguments& server_flags = {"--retries", "0", "--lease", "2s"})
      : cluster(server_flags) {}

  // Submits a sweep with one seed of `script`, in which $here is the scene's folder, and these
  // further lines.
  void Submit(const std::string& name, std::string_view script, std::string_view lines = "") const {
    folder.WriteScript("job", script);
    SubmitFile(absl::StrCat("name: ", name, "\nseeds: 1\n",
                            "architectures: {own: {command: [./job], files: [job]}}\n", lines));
  }
  void SubmitFile(std::string_view yaml) const {
    cluster.Json({"submit", folder.Write("sweep.yaml", yaml)});
  }

  // The sweep's first run, once it has ended.
  v1::Run Finish(const std::string& sweep) const {
    v1::Run run;
    Await([&] {
      run = cluster.Runs(sweep).at(0);
      return run.state() != v1::RUN_STATE_QUEUED && run.state() != v1::RUN_STATE_RUNNING;
    });
    return run;
  }

  v1::GetRunResponse Describe(const v1::Run& run) const {
    return Must(cluster.Call(&Sweeps::GetRun, nlohmann::json{{"run", run.id()}}.dump()));
  }

  void AwaitCheckpoint() const {
    Await([&] { return !cluster.Sql("SELECT 1 FROM checkpoint_files").empty(); });
  }

  // The pid that a script writes to this file.
  pid_t AwaitPid(std::string_view file) const {
    Await([&] { return folder.Read(file).ends_with('\n'); });
    return std::stoi(folder.Read(file));
  }

  ScriptFolder folder;
  Cluster cluster;
};

}  // namespace fairsweep
