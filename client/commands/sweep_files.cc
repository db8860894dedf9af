// The commands that write or read a sweep file.

#include <unistd.h>

#include <climits>
#include <filesystem>
#include <format>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/commands/failures.h"
#include "client/commands/follow.h"
#include "client/commands/output.h"
#include "client/input/starter.h"
#include "client/input/sweep_file.h"
#include "client/render/display.h"
#include "client/render/plan.h"
#include "client/render/words.h"
#include "common/base/crypto.h"
#include "common/base/text.h"
#include "common/rpc/blobs.h"

namespace fairsweep::commands {
namespace {

void PassOnNotes(const google::protobuf::RepeatedPtrField<std::string>& notes) {
  for (const std::string& note : notes) Note("note: " + note);
}

absl::StatusOr<v1::CreateSweepResponse> CreateSweep(Session& session, const std::string& path) {
  ASSIGN_OR_RETURN(const SweepFile file, LoadSweepFile(path));
  RETURN_IF_ERROR(session.PrepareToTrain());
  for (const std::string* tokens : {&file.corpora.train, &file.corpora.valid}) {
    RETURN_IF_ERROR(session.Retry(
        [&](const Connection& connection) { return UploadBlob(connection, *tokens); }));
  }
  v1::CreateSweepRequest request;
  *request.mutable_spec() = file.spec;
  request.set_request_id(RandomId());
  ASSIGN_OR_RETURN(v1::CreateSweepResponse created, session.Call(&Api::CreateSweep, request));
  PassOnNotes(created.notes());
  return created;
}

std::string Receipt(const v1::CreateSweepResponse& created) {
  return absl::StrCat("Submitted ", DescribeSweep(created.sweep()), ": ",
                      DescribeWork(created.run_count(), created.reused_run_count()), ".\n");
}

}  // namespace

absl::Status Init(Session& session, const std::string& corpus, const std::string& output,
                  bool force) {
  ASSIGN_OR_RETURN(const std::string starter, StarterSweep(corpus, output));
  std::error_code ignored;  // The write reports it.
  if (std::filesystem::equivalent(corpus, output, ignored)) {
    return absl::InvalidArgumentError(absl::StrCat(output, " is the corpus; use another --output"));
  }
  // With --force, a link or a device is written through.
  if (!force) RETURN_IF_ERROR(CheckNewFile(output, /*force=*/false));
  RETURN_IF_ERROR(WriteOutputFile(output, starter));
  v1::InitResult result;
  result.set_path(ToStorableText(output, PATH_MAX));
  return session.Print(
      result, std::format("Wrote {}.\n  See its grid: {}\n  Train it:     {}\n",
                          EscapeControls(output), session.Suggest("plan " + ShellWord(output)),
                          session.Suggest("run " + ShellWord(output))));
}

absl::Status Plan(Session& session, const std::string& path) {
  ASSIGN_OR_RETURN(const SweepFile file, LoadSweepFile(path));
  v1::PlanSweepRequest request;
  *request.mutable_spec() = file.spec;
  ASSIGN_OR_RETURN(const v1::PlanSweepResponse plan, session.Call(&Api::PlanSweep, request));
  PassOnNotes(plan.notes());
  return session.Print(plan, RenderPlan(file.spec, plan));
}

absl::Status Submit(Session& session, const std::string& path) {
  ASSIGN_OR_RETURN(const v1::CreateSweepResponse created, CreateSweep(session, path));
  return session.Print(
      created, absl::StrCat(Receipt(created),
                            "Follow it: ", session.Suggest("watch " + created.sweep().id()), "\n"));
}

absl::Status Run(Session& session, const std::string& path) {
  ASSIGN_OR_RETURN(const v1::CreateSweepResponse created, CreateSweep(session, path));
  Note(Receipt(created));
  // Standard output is kept for the report.
  ASSIGN_OR_RETURN(const v1::WatchSweepResponse last,
                   FollowSweep(session, created.sweep(), STDERR_FILENO));
  Note("");
  RETURN_IF_ERROR(Report(session, last.sweep().id(), /*rule=*/""));
  return CheckFinished(last.sweep());
}

}  // namespace fairsweep::commands
