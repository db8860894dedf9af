#pragma once

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "common/rpc/convert.h"
#include "gmock/gmock.h"
#include "tests/support/cluster.h"

namespace fairsweep {

// Sweeps as a user runs them, under the real programs.
class WrongVerdicts : public testing::Test {
 protected:
  WrongVerdicts() { cluster.StartWorker({"--allow-commands", "--slots", "2"}); }

  // Writes train.py. Its body has `arg` (the arguments), `noise()` (seeded by them, with a
  // deviation of 0.01), `say(**metrics)` and `here` (the cluster's folder).
  void Script(std::string_view body) const {
    cluster.folder().Write("train.py",
                           absl::StrCat(R"(import json, math, os, random, sys
arg = sys.argv[1:]
draws = random.Random(" ".join(arg))
noise = lambda: draws.gauss(0, 0.01)
say = lambda **metrics: print(json.dumps(metrics))
here = ")",
                                        cluster.folder().path().string(), "\"\n", body, "\n"));
  }

  // Architectures a and b, which run the script with their name, their seed and `arguments`.
  static std::string Both(std::string_view arguments = "") {
    std::string text = "architectures:\n";
    for (const char* name : {"a", "b"}) {
      absl::StrAppend(&text, "  ", name, ": {command: 'python -S train.py ", name, " {seed} ",
                      arguments, "', files: [train.py]}\n");
    }
    return text;
  }

  std::string File(std::string_view text) const {
    return cluster.folder().Write("sweep.yaml", text);
  }

  v1::GetReportResponse Run(std::string_view text, int status = 0) const {
    return Parsed(cluster.Json({"run", File(text)}, status));
  }

  v1::GetReportResponse Report(const std::string& sweep) const {
    return Parsed(cluster.Json({"report", sweep}));
  }

  // What `plan` says of a file that it refuses.
  std::string Refusal(std::string_view text) const {
    const ProcessResult result = cluster.Run({"plan", File(text)});
    EXPECT_FALSE(result.status.ok());
    return result.err;
  }

  Cluster cluster;

 private:
  static v1::GetReportResponse Parsed(const nlohmann::json& json) {
    v1::GetReportResponse report;
    Must(FromJson(json.dump(), report));
    return report;
  }
};

}  // namespace fairsweep
