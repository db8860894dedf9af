#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/process/process.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/await.h"
#include "tests/support/cluster.h"
#include "tests/support/findings.h"
#include "tests/support/must.h"
#include "tests/support/places.h"
#include "tests/support/scripts.h"

namespace fairsweep {

// The version of each thing that decides a Project's results.
using Versions = std::map<std::string, int>;

// A user's folder, with a sweep of two architectures, and the real programs as a local stack.
// Each run reports as metrics which version of each thing it saw.
class Project : public testing::Test {
 protected:
  static constexpr std::array kThings = {"script", "module", "file", "package", "variable"};

  Project() {
    Shell(absl::StrCat("'", ToolPath("python"), "' -m venv --without-pip venv"));
    for (const auto& entry : std::filesystem::directory_iterator(Path("venv/lib"))) {
      if (!entry.is_symlink()) packages_ = entry.path() / "site-packages";
    }
    for (const char* thing : kThings) Set(thing, 1);
    WriteSweep();
  }
  ~Project() override {
    variables["FAIRSWEEP_SERVER"] = std::nullopt;
    Release();
    EXPECT_TRUE(Try({"down"}).status.ok());
    if (HasFailure()) {
      std::cerr << folder.Read("home/server/server.log") << folder.Read("home/worker/worker.log");
    }
  }

  std::string Path(std::string_view name) const { return folder.path() / name; }

  void Set(const std::string& thing, int version) {
    const std::string text = absl::StrCat(version);
    if (thing == "script") {
      folder.Write("train.py", absl::StrCat("SCRIPT = ", text, "\nHERE = '", Path(""), "'", kBody));
    } else if (thing == "module") {
      folder.Write("lib/model.py", "VERSION = " + text);
    } else if (thing == "file") {
      folder.Write("data/version", text);
    } else if (thing == "package") {
      remove_all(packages_ / absl::StrCat("widget-", versions[thing], ".0.dist-info"));
      folder.Write(packages_ / absl::StrCat("widget-", text, ".0.dist-info/METADATA"),
                   absl::StrCat("Name: widget\nVersion: ", text, ".0\n"));
      folder.Write(packages_ / "widget.py", "VERSION = " + text);
    } else {
      variables["DATA_VERSION"] = text;
    }
    versions[thing] = version;
  }
  void Edit(const std::string& thing) { Set(thing, versions[thing] + 1); }

  void WriteSweep(std::string_view lines = "seeds: 2\n", std::string_view arguments = "") const {
    std::string text = "architectures:\n";
    for (const char* name : {"a", "b"}) {
      absl::StrAppend(&text, "  ", name, ": {command: [python, train.py, ", name,
                      ", '{seed}', '--data=", Path("data"), "'", arguments,
                      "], files: [train.py]}\n");
    }
    folder.Write("sweep.yaml", absl::StrCat(text, lines));
  }

  Command Cli(const Arguments& arguments) const {
    Command command = {
        .arguments = {ProgramPath("fairsweep")}, .environment = variables, .folder = folder.path()};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    return command;
  }
  ProcessResult Try(const Arguments& arguments) const {
    return Must(RunToCompletion(Cli(arguments)));
  }
  // Expects this exit status, and returns all that was printed.
  std::string Says(const Arguments& arguments, int status = 0) const {
    const ProcessResult result = Try(arguments);
    EXPECT_EQ(result.status.code, status) << arguments[0] << ": " << result.out << result.err;
    return result.out + result.err;
  }
  nlohmann::json Json(Arguments arguments) const {
    arguments.emplace_back("--json");
    return nlohmann::json::parse(Try(arguments).out);
  }
  std::string Shell(const std::string& script) const {
    Command command = Cli({"-ec", script});
    command.arguments[0] = "/bin/sh";
    const ProcessResult result = Must(RunToCompletion(command));
    EXPECT_TRUE(result.status.ok()) << script << ": " << result.err;
    return result.out;
  }

  // How many times train.py has started.
  int64_t Trained() const { return std::ssize(folder.Read("started")); }

  // While they are held, runs wait before they import or read anything.
  void Hold() const { folder.Write("hold", ""); }
  void Release() const { std::filesystem::remove(Path("hold")); }

  nlohmann::json Runs(const std::string& sweep) const { return Json({"runs", sweep})["runs"]; }

  // What made the results that count in a sweep.
  std::set<Versions> MadeBy(const std::string& sweep) const {
    std::set<Versions> all;
    for (const nlohmann::json& run : Runs(sweep)) {
      if (run["state"] != "RUN_STATE_SUCCEEDED") continue;
      Versions seen;
      for (const char* thing : kThings) seen[thing] = run["metrics"][thing];
      all.insert(seen);
    }
    return all;
  }

  std::vector<std::string> Findings(const std::string& sweep) const {
    return Codes(Json({"report", sweep}));
  }

  ScriptFolder folder;
  Versions versions;
  // The user's shell.
  std::map<std::string, std::optional<std::string>> variables = {
      {"FAIRSWEEP_HOME", Path("home")},
      {"FAIRSWEEP_SERVER", std::nullopt},
      {"FAIRSWEEP_SHARED", std::nullopt},
      {"PATH", Path("venv/bin") + ":/usr/bin:/bin"},
      {"PYTHONPATH", Path("lib")},
      // A cached module is told from its source only by its size and second.
      {"PYTHONDONTWRITEBYTECODE", "1"}};

 private:
  static constexpr std::string_view kBody = R"py(
import os, sys, time
with open(HERE + "started", "a") as started:
    started.write(".")
while os.path.exists(HERE + "hold"):
    time.sleep(0.01)
import model, widget
name, seed, *flags = sys.argv[1:]
flags = dict(flag.split("=", 1) for flag in flags)
seen = {
    "script": SCRIPT,
    "module": model.VERSION,
    "file": int(open(flags["--data"] + "/version").read()),
    "package": widget.VERSION,
    "variable": int(os.environ["DATA_VERSION"]),
}
if "--out" in flags:
    os.makedirs(flags["--out"], exist_ok=True)
    with open(f"{flags['--out']}/{name}-{seed}.log", "w") as log:
        log.write(str(time.time()))
print({"val_loss": sum(seen.values()) + (name == "b") + int(seed) / 64, **seen})
)py";

  std::filesystem::path packages_;
};

}  // namespace fairsweep
