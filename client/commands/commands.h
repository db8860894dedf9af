#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/commands/session.h"
#include "client/local/stack.h"

// One function for each command of docs/cli.md. Each prints its result, and returns
// InvalidArgument for bad usage or input, or another error if the work failed.
namespace fairsweep::commands {

// The values of --state and --where.
struct RunSelection {
  std::vector<std::string> states;
  std::vector<std::string> conditions;
};

struct DownloadOptions {
  std::string run;
  // 0: the one that counts for `sweep`, or for the newest sweep that has the run.
  int attempt = 0;
  std::string sweep;
  // Empty: named after the run.
  std::string output;
  bool force = false;
};

// sweep_files.cc
absl::Status Init(Session& session, const std::string& corpus, const std::string& output,
                  bool force);
absl::Status Plan(Session& session, const std::string& path);
absl::Status Submit(Session& session, const std::string& path);
absl::Status Run(Session& session, const std::string& path);

// results.cc
absl::Status Watch(Session& session, const std::string& sweep);
absl::Status Report(Session& session, const std::string& sweep, const std::string& rule);
absl::Status Export(Session& session, const std::string& sweep, const std::string& format,
                    const std::string& output);

// download.cc
absl::Status Download(Session& session, const DownloadOptions& options);

// history.cc. An `attempt` of 0 is the latest.
absl::Status List(Session& session);
absl::Status Runs(Session& session, const std::string& sweep, const RunSelection& selection);
absl::Status Metrics(Session& session, const std::string& run,
                     const std::vector<std::string>& names, int attempt);
absl::Status Logs(Session& session, const std::string& run, int attempt);
absl::Status Workers(Session& session, bool include_gone);

// changes.cc
absl::Status Rerun(Session& session, const std::string& sweep, const RunSelection& selection,
                   bool failed);
absl::Status Extend(Session& session, const std::string& sweep, int seed_count);
absl::Status Pause(Session& session, const std::string& sweep);
absl::Status Resume(Session& session, const std::string& sweep);
absl::Status Cancel(Session& session, const std::string& sweep);
absl::Status Delete(Session& session, const std::string& sweep);

// tokens.cc
absl::Status CreateToken(Session& session, const std::string& name, const std::string& role,
                         const std::string& output, bool force);
absl::Status ListTokens(Session& session);
absl::Status RevokeToken(Session& session, const std::string& name);

// stack.cc
absl::Status Up(Session& session, const StackOptions& options);
absl::Status Database(Session& session);
absl::Status Down(Session& session);
absl::Status Status(Session& session);

}  // namespace fairsweep::commands
