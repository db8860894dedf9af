// The commands that write or read a sweep file.

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <format>
#include <memory>
#include <optional>
#include <ranges>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/commands/follow.h"
#include "client/commands/submitter.h"
#include "client/render/plan.h"
#include "client/render/report.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "client/sweep_file/sweep_file.h"
#include "client/sweep_file/wandb.h"
#include "common/base/crypto.h"
#include "common/base/text.h"
#include "common/planning/architecture.h"

namespace fairsweep::commands {
namespace {

void PassOn(std::string_view note) { Note(absl::StrCat("note: ", note)); }

void PassOnNotes(const google::protobuf::RepeatedPtrField<std::string>& notes) {
  for (const std::string& note : notes) PassOn(note);
}

struct SweepFile {
  v1::SweepSpec spec;
  data::Staging inputs;
};

absl::StatusOr<SweepFile> Load(const Session& session, const std::string& path) {
  ASSIGN_OR_RETURN(std::optional<SharedFolder> shared, session.Shared());
  data::Staging inputs(std::move(shared));
  ASSIGN_OR_RETURN(v1::SweepSpec spec, LoadSweepFile(path, inputs, PassOn));
  NoteOrigin(path, spec);
  return SweepFile{std::move(spec), std::move(inputs)};
}

struct Submission {
  std::string path;
  bool fresh = false;
  bool reuse = false;
};

absl::StatusOr<v1::Reuse> ReuseOf(const Submission& in) {
  if (in.fresh && in.reuse) return absl::InvalidArgumentError("--fresh excludes --reuse");
  if (in.fresh) return v1::REUSE_NONE;
  return in.reuse ? v1::REUSE_ANY : v1::REUSE_UNSPECIFIED;
}

// Other workers may yet join a named server, but the local stack's runs would wait for ever.
absl::Status CheckTrainer(Session& session, const v1::SweepSpec& spec) {
  if (!session.named_server().empty() || !HasBuiltIn(spec)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const v1::ListWorkersResponse list,
                   session.Call(&Api::ListWorkers, v1::ListWorkersRequest()));
  auto online = list.workers() | std::views::filter([](const v1::Worker& worker) {
                  return worker.state() != v1::WORKER_STATE_LOST;
                });
  if (online.empty() || !std::ranges::all_of(online, &v1::Worker::lacks_trainer)) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(
      "built-in families need fairsweep-trainer and LibTorch, which this installation lacks, as "
      "pip's does. Install the conda package `fairsweep`, or run `./dev install PREFIX` in a "
      "checkout. Functions and commands work as it is.");
}

absl::StatusOr<v1::CreateSweepResponse> CreateSweep(Session& session, const Submission& in) {
  ASSIGN_OR_RETURN(const v1::Reuse reuse, ReuseOf(in));
  ASSIGN_OR_RETURN(const SweepFile file, Load(session, in.path));
  RETURN_IF_ERROR(session.PrepareToTrain());
  RETURN_IF_ERROR(CheckTrainer(session, file.spec));
  if (const std::string shipped = DescribeShipped(file.spec); !shipped.empty()) Note(shipped);
  v1::CreateSweepRequest request;
  *request.mutable_spec() = file.spec;
  request.set_request_id(RandomId());
  request.set_reuse(reuse);
  ASSIGN_OR_RETURN(*request.mutable_local(),
                   PresentSurroundings(session, file.spec, /*keep=*/true));
  RETURN_IF_ERROR(
      session.Retry([&](const Connection& connection) { return file.inputs.Upload(connection); }));
  ASSIGN_OR_RETURN(v1::CreateSweepResponse created, session.Call(&Api::CreateSweep, request));
  PassOnNotes(created.notes());
  if (!created.findings().empty()) Note(RenderWarnings(created.findings()));
  return created;
}

std::string Receipt(const Session& session, const v1::CreateSweepResponse& created) {
  std::string text =
      absl::StrCat("Submitted ", DescribeSweep(created.sweep()), ": ",
                   DescribeWork(created.run_count(), created.reused_run_count()),
                   ".\nLive page: ", session.Suggest("ui " + created.sweep().id()), "\n");
  if (!created.dashboard_url().empty()) {
    absl::StrAppend(&text, "Dashboard: ", EscapeControls(created.dashboard_url()), "\n");
  }
  return text;
}

absl::Status Init(Session& session, const std::string& corpus, const std::string& from,
                  const std::string& output, bool force) {
  if (corpus.empty() == from.empty()) {
    return absl::InvalidArgumentError("give a text to train on, or --from and a W&B sweep file");
  }
  ASSIGN_OR_RETURN(const std::string starter,
                   from.empty() ? StarterSweep(corpus, output) : ConvertWandbSweep(from, output));
  std::error_code ignored;  // The write reports it.
  if (std::filesystem::equivalent(corpus + from, output, ignored)) {
    return absl::InvalidArgumentError(absl::StrCat(
        output, " is the ", from.empty() ? "corpus" : "W&B file", "; use another --output"));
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

absl::Status PrintPlan(Session& session, const Submission& in) {
  ASSIGN_OR_RETURN(const v1::Reuse reuse, ReuseOf(in));
  ASSIGN_OR_RETURN(const SweepFile file, Load(session, in.path));
  RETURN_IF_ERROR(session.Connect().status());
  v1::PlanSweepRequest request;
  *request.mutable_spec() = file.spec;
  request.set_reuse(reuse);
  ASSIGN_OR_RETURN(*request.mutable_local(),
                   PresentSurroundings(session, file.spec, /*keep=*/false));
  ASSIGN_OR_RETURN(const v1::PlanSweepResponse plan, session.Call(&Api::PlanSweep, request));
  PassOnNotes(plan.notes());
  return session.Print(plan, RenderPlan(file.spec, plan));
}

absl::Status Submit(Session& session, const Submission& in) {
  ASSIGN_OR_RETURN(const v1::CreateSweepResponse created, CreateSweep(session, in));
  return session.Print(
      created, absl::StrCat(Receipt(session, created),
                            "Follow it: ", session.Suggest("watch " + created.sweep().id()), "\n"));
}

absl::Status Run(Session& session, const Submission& in) {
  ASSIGN_OR_RETURN(const v1::CreateSweepResponse created, CreateSweep(session, in));
  Note(Receipt(session, created));
  // Standard output is kept for the report.
  ASSIGN_OR_RETURN(const v1::WatchSweepResponse last,
                   FollowSweep(session, created.sweep(), STDERR_FILENO));
  Note("");
  RETURN_IF_ERROR(PrintPlainReport(session, last.sweep().id()));
  return CheckFinished(last.sweep());
}

}  // namespace

Commands SweepFileCommands() {
  struct Arguments : Submission {
    std::string from;
    std::string starter;
    bool force = false;
  };
  const auto in = std::make_shared<Arguments>();
  const std::vector<Parameter> file = {
      PositionalFile("FILE", in->path, "A sweep file, in YAML or JSON; - is standard input"),
      Flag("--fresh", in->fresh, "Train everything anew"),
      Flag("--reuse", in->reuse, "Take stored results although their code or surroundings differ")};
  return {
      {"init",
       "Write a commented starter sweep for a text, or convert a W&B sweep",
       "init stories.txt",
       {Optional(PositionalFile("CORPUS", in->path, "A text file to train on")),
        FileOption("--from", in->from, "A Weights & Biases sweep file to convert, in its place"),
        OutputOption(in->starter, "Default: sweep.yaml, or fairsweep.yaml if that is the W&B file"),
        ForceFlag(in->force)},
       [in](Session& s) {
         std::error_code ignored;
         if (in->starter.empty()) {
           in->starter = std::filesystem::equivalent(in->from, "sweep.yaml", ignored)
                             ? "fairsweep.yaml"
                             : "sweep.yaml";
         }
         return Init(s, in->path, in->from, in->starter, in->force);
       }},
      {"plan", "Show a sweep's cells and runs; queue nothing", "plan sweep.yaml", file,
       [in](Session& s) { return PrintPlan(s, *in); }},
      {"run", "Submit a sweep, watch it and print its report", "run sweep.yaml", file,
       [in](Session& s) { return Run(s, *in); }},
      {"submit", "Queue a sweep's runs and return", "submit sweep.yaml", file,
       [in](Session& s) { return Submit(s, *in); }}};
}

}  // namespace fairsweep::commands
