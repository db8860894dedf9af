// Users' commands, sound and faulty, under the real programs.

#include <csignal>

#include "absl/strings/str_split.h"
#include "tests/own_program/scene.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

constexpr std::string_view kReport = R"(echo '{"val_loss": 2}')";

// Leaves one child in its process group, and one that has a session of its own and no parent.
constexpr std::string_view kBreed = R"sh(
sleep 600 & echo $! >"$here/child"
(setsid sh -c 'echo $$ >"$0/daemon"; exec sleep 600' "$here" &)
until [ -s "$here/daemon" ]; do sleep 0.01; done
)sh";

class Commands : public Scene {
 protected:
  Process& StartWorker(const std::string& slots = "1") {
    return cluster.StartWorker({"--allow-commands", "--slots", slots});
  }
};

TEST_F(Commands, GetTheirFolderTheirRunAndTheirEnvironment) {
  const ScopedVariable devices("CUDA_VISIBLE_DEVICES", "3");
  const ScopedVariable openmp("OMP_NUM_THREADS", "");
  const ScopedVariable mkl("MKL_NUM_THREADS", "5");
  StartWorker();
  folder.Write("text.txt", SampleText());
  folder.Write("lib/notes.txt", "shipped");
  folder.WriteScript("job", R"sh(
    env >"$here/env"; cp "$FAIRSWEEP_RUN" "$here/run"; cp "$4" "$here/valid"
    printf '%s|' "$1" "$2" "$3" "$(cat lib/notes.txt)" "$(ls | xargs)" >"$here/seen"
    echo '{"score": 1}'; printf '{"score": 0.5}')sh");
  SubmitFile(R"(
name: own
data: {train: text.txt}
metric: score
goal: maximize
seeds: [7]
grid: {dropout: 0.25}
architectures:
  own:
    command: [./job, "--drop={dropout}/{seed}/{device}", "{label}", "{x} $HOME; *", "{valid}"]
    files: [job, lib/notes.txt]
    label: "{seed} b"
)");
  const v1::Run run = Finish("own");
  EXPECT_EQ(run.value(), 0.5) << run.error();
  EXPECT_EQ(folder.Read("seen"), "--drop=0.25/7/cpu|{seed} b|{x} $HOME; *|shipped|job lib|");
  EXPECT_TRUE(SampleText().ends_with(folder.Read("valid")) && !folder.Read("valid").empty());
  const json given = json::parse(folder.Read("run"));
  EXPECT_EQ(given["dropout"], json(0.25));
  EXPECT_EQ(given["options"]["label"], given["label"]);
  const std::string environment = folder.Read("env");
  EXPECT_THAT(std::vector<std::string>(absl::StrSplit(environment, '\n')),
              IsSupersetOf({"CUDA_VISIBLE_DEVICES=", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=5",
                            "PYTHONUNBUFFERED=1"}));
  EXPECT_THAT(environment, AllOf(Not(HasSubstr(cluster.token())), Not(HasSubstr("RESUME_FROM"))));
  Await([&] { return CountNamed(cluster.folder().path() / "cache", "attempt-") == 0; });
}

TEST_F(Commands, OneLeavesNothingToTheNextUnderTheSameKeeper) {
  StartWorker();
  const std::string look = R"sh(
    echo $PPID "${OWN-unset}" $(grep -h flags /proc/$$/fdinfo/2) $(readlink /proc/$$/fd/2) >>"$here/seen"
    )sh";
  Submit("first", absl::StrCat(look, kReport));
  Finish("first");
  Submit("messy", R"sh(
    dd oflag=nonblock count=0 status=none >&2; echo loss 1
    timeout 20 sh -c 'ulimit -t 1; while :; do :; done'; true)sh",
         "environment: {OWN: set}\nread_metrics: {val_loss: 'loss (\\S+)'}");
  const v1::Run messy = Finish("messy");
  EXPECT_EQ(messy.value(), 1) << messy.error();
  Submit("last", absl::StrCat(look, kReport, " # Another."));
  Finish("last");
  const std::vector<std::string> seen = absl::StrSplit(folder.Read("seen"), '\n');
  EXPECT_THAT(seen.at(0), HasSubstr(" unset flags: "));
  EXPECT_EQ(seen.at(1), seen.at(0));
  EXPECT_EQ(cluster.Sql("SELECT array_agg(cpu_seconds > 0.5 ORDER BY id) FROM attempts"),
            "{f,t,f}");
}

TEST_F(Commands, OfOneSlotNeverOverlap) {
  StartWorker();
  folder.WriteScript("job", R"sh(
    mkdir "$here/busy" || exit 1
    echo "{\"val_loss\": $1}"; rmdir "$here/busy")sh");
  SubmitFile(
      "name: own\nseeds: 60\narchitectures: {own: {command: [./job, '{seed}'], files: [job]}}");
  Await([&] { return cluster.Sql("SELECT count(ended_at) FROM attempts") == "60"; });
  for (const v1::Run& run : cluster.Runs("own")) {
    EXPECT_EQ(run.state(), v1::RUN_STATE_SUCCEEDED) << run.error();
    EXPECT_EQ(run.value(), run.seed());
  }
}

TEST_F(Commands, AFaultyOneFailsAloneAndSaysWhy) {
  StartWorker("2");
  Submit("patient", absl::StrCat(R"(echo $$ >"$here/patient"; )",
                                 R"(until [ -e "$here/go" ]; do sleep 0.1; done; )", kReport));
  AwaitPid("patient");

  const auto error_of = [&](const std::string& sweep) {
    const v1::Run run = Finish(sweep);
    EXPECT_EQ(run.state(), v1::RUN_STATE_FAILED);
    return run.error();
  };
  SubmitFile("name: missing\nseeds: 1\narchitectures: {own: {command: [no-such-program]}}");
  EXPECT_THAT(error_of("missing"), HasSubstr("'no-such-program': it is not on PATH"));
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"true", "without reporting val_loss: it printed nothing"},
      {"echo val_loss 2", "a JSON object with a number in it\nval_loss 2"},
      {R"(echo '{"loss": 2}')", "without reporting val_loss: it reported loss"},
      {absl::StrCat(kReport, "; echo why >&2; exit 3"), "exited with status 3: why\nwhy"},
      {"kill -SEGV $$", "was killed by SIGSEGV"},
      {"yes", "flooded its output"},
      {"yes >&2", "flooded its output"},
      {"cat /dev/zero", "flooded its output"},
      {"cat /dev/zero >&2", "flooded its output"},
      {R"(yes '{"step": 1, "val_loss": 1}')", "flooded its output"},
      {absl::StrCat(kBreed, kReport),
       "left children behind, which were killed 5s after it exited: 'sleep', 'sleep'"}};
  for (const auto& [script, cause] : faults) {
    Submit("faulty", script);
    EXPECT_THAT(error_of("faulty"), HasSubstr(cause)) << script;
  }
  EXPECT_TRUE(HasEnded(AwaitPid("child")));
  EXPECT_TRUE(HasEnded(AwaitPid("daemon")));
  EXPECT_EQ(Must(cluster.Call(&Sweeps::ListWorkers)).workers(0).state(), v1::WORKER_STATE_ONLINE);

  cluster.Submit(TinySpec({8}, 1));
  EXPECT_EQ(Finish("test").state(), v1::RUN_STATE_SUCCEEDED);
  folder.Write("go", "");
  EXPECT_EQ(Finish("patient").value(), 2);
  EXPECT_EQ(Finish("patient").attempt_count(), 1);
}

TEST_F(Commands, AHelperThatFollowsItsCommandIsNoFault) {
  StartWorker();
  Submit("helped", absl::StrCat("(while grep -qv ') Z' /proc/$$/stat; do :; done) & ", kReport));
  EXPECT_EQ(Finish("helped").state(), v1::RUN_STATE_SUCCEEDED);
}

TEST_F(Commands, ATimeoutAndALossThatIsNotFiniteEndThem) {
  StartWorker();
  Submit("silent", "exec >&- 2>&-; sleep 600", "timeout: 1s");
  EXPECT_THAT(Finish("silent").error(), HasSubstr("timeout of 1s"));
  Submit("wild", absl::StrCat(kBreed, R"(echo '{"train_loss": NaN}'; wait)"));
  EXPECT_EQ(Finish("wild").state(), v1::RUN_STATE_DIVERGED);
  EXPECT_TRUE(HasEnded(AwaitPid("daemon")));
}

TEST_F(Commands, ATimeoutOrACancelSendsSigtermFirst) {
  StartWorker();
  const std::string script = R"(trap 'echo warned >>"$here/signals"; exit' TERM
                                echo $$ >"$here/pid"; sleep 600 & wait)";
  Submit("cancelled", script);
  AwaitPid("pid");
  cluster.Json({"cancel", "cancelled"});
  Submit("late", script, "timeout: 2s");
  EXPECT_THAT(Finish("late").error(), HasSubstr("timeout of 2s"));
  EXPECT_EQ(folder.Read("signals"), "warned\nwarned\n");
}

TEST_F(Commands, TerminalEscapesReachNoLogRaw) {
  StartWorker();
  Submit("loud", R"(printf '\033]0;title\007'; exit 1)");
  SubmitFile(R"(architectures: {own: {command: ["no\e[2Jsuch"]}})");
  Finish("loud");
  Finish("sweep");
  const std::string log = Must(ReadFile(cluster.folder().path() / "fairsweep-worker.log"));
  EXPECT_THAT(log, testing::AllOf(HasSubstr("]0;title"), HasSubstr("[2Jsuch"),
                                  testing::Not(HasSubstr("\033"))));
}

TEST_F(Commands, NothingOutlivesAKilledWorker) {
  const Process& worker = StartWorker();
  Submit("own", absl::StrCat(kBreed, R"(echo $$ >"$here/job.pid"; kill -STOP $$)"));
  const std::vector pids = {AwaitPid("job.pid"), AwaitPid("child"), AwaitPid("daemon")};
  EXPECT_TRUE(std::ranges::none_of(pids, HasEnded));
  worker.Signal(SIGKILL);
  Await([&] { return std::ranges::all_of(pids, HasEnded); });
}

// The program runs behind a shell that does not pass signals on, and exits with 0 halfway.
TEST_F(Commands, OneThatIsHandedBackResumesFromItsLastWords) {
  const Process& worker = StartWorker();
  folder.WriteScript("inner", R"sh(
    if [ "$FAIRSWEEP_RESUME_FROM" ]; then cat "$FAIRSWEEP_RESUME_FROM/state"; exit; fi
    save() {
      mkdir "$FAIRSWEEP_CHECKPOINT_DIR/last"
      echo '{"val_loss": 1}' >"$FAIRSWEEP_CHECKPOINT_DIR/last/state"
      echo "{\"checkpoint\": \"$FAIRSWEEP_CHECKPOINT_DIR/last\"}"
      exit 0
    }
    trap save TERM
    echo '{"val_loss": 9}'
    echo $$ >"$here/pid"
    while :; do sleep 0.01; done)sh");
  Submit("own", R"(trap 'exit 0' TERM; "$here/inner" & wait)");
  AwaitPid("pid");
  worker.Signal(SIGTERM);
  Await([&] { return worker.Wait(absl::ZeroDuration()).has_value(); });
  StartWorker();
  const v1::Run run = Finish("own");
  EXPECT_EQ(run.value(), 1);
  EXPECT_EQ(Describe(run).attempts(0).state(), v1::ATTEMPT_STATE_RELEASED);
  EXPECT_EQ(cluster.Json({"metrics", run.id()})["points"].size(), 2);
}

TEST_F(Commands, WaitForAWorkerThatAllowsThemWhileTheRestGoesOn) {
  folder.Write("text.txt", SampleText());
  SubmitFile(R"(
name: mixed
data: {train: text.txt}
recipe: {budget: 512, context: 16, batch: 4, lr: 3e-3}
seeds: 2
architectures:
  own: {command: [echo, '{"val_loss": 2.{seed}}']}
  plain: {family: transformer, layers: 1, width: 8}
)");
  cluster.StartWorker();
  Await([&] {
    return std::ranges::count(cluster.Runs("mixed"), v1::RUN_STATE_SUCCEEDED, &v1::Run::state) == 2;
  });
  Command command = cluster.Cli({"watch", "mixed"});
  command.out = command.err = folder.path() / "watched";
  const Process watcher = Must(Process::Start(command));
  Await([&] { return absl::StrContains(folder.Read("watched"), "No worker is online that can"); });
  EXPECT_THAT(folder.Read("watched"), HasSubstr("--allow-commands"));
  EXPECT_EQ(cluster.Runs("mixed")[0].attempt_count(), 0);

  StartWorker();
  Await([&] { return watcher.Wait(absl::ZeroDuration()).has_value(); });
  EXPECT_THAT(folder.Read("watched"), HasSubstr("4 succeeded"));
  EXPECT_THAT(cluster.Run({"workers"}).out, testing::ContainsRegex("worker-1 [^\n]* commands"));
}

TEST_F(Commands, WithNoBudgetStillShowProgressAndTimeLeft) {
  StartWorker();
  folder.WriteScript(
      "job", absl::StrCat(R"([ "$1" = 0 ] || { echo $$ >"$here/pid"; sleep 600; }; )", kReport));
  SubmitFile(
      "name: own\nseeds: 4\narchitectures: {own: {command: [./job, '{seed}'], files: [job]}}");
  AwaitPid("pid");
  Finish("own");
  v1::WatchSweepResponse look;
  Must(cluster.connection().Try(absl::Minutes(1), {}, [&](const auto& channel, auto& context) {
    v1::WatchSweepRequest request;
    request.set_sweep("own");
    Sweeps(channel).WatchSweep(&context, request)->Read(&look);
    context.TryCancel();
    return absl::OkStatus();
  }));
  EXPECT_THAT(look.progress(), AllOf(testing::Ge(0.25), testing::Lt(0.5)));
  EXPECT_TRUE(look.has_time_left());
}

TEST(LocalCommands, SeeThePathOfTheShellThatSubmittedThem) {
  const ScriptFolder folder;
  const auto fairsweep = [&](Arguments arguments, const std::string& path) {
    arguments.insert(arguments.begin(), ProgramPath("fairsweep"));
    return Must(RunToCompletion({.arguments = arguments,
                                 .environment = {{"FAIRSWEEP_HOME", folder.path() / "home"},
                                                 {"FAIRSWEEP_SERVER", std::nullopt},
                                                 {"FAIRSWEEP_SHARED", std::nullopt},
                                                 {"PATH", path}}}));
  };
  const std::string usual = GetVariable("PATH").value_or("");
  const std::string activated = absl::StrCat(folder.path().string(), ":", usual);
  folder.WriteScript("my-python", kReport);
  const std::string file = folder.Write(
      "sweep.yaml", "name: own\nseeds: 1\narchitectures: {own: {command: [my-python]}}");
  EXPECT_THAT(fairsweep({"run", file}, usual).err, HasSubstr("not on PATH"));
  fairsweep({"rerun", "own", "--failed"}, activated);
  EXPECT_THAT(fairsweep({"watch", "own"}, usual).out, HasSubstr("1 succeeded"));
  folder.Write("sweep.yaml", "name: next\nseeds: 1\narchitectures: {own: {command: [my-python]}}");
  EXPECT_THAT(fairsweep({"run", file}, activated).err, HasSubstr("1 succeeded"));
  EXPECT_THAT(fairsweep({"workers"}, usual).out, HasSubstr("commands, shared folder"));
  EXPECT_TRUE(fairsweep({"down"}, usual).status.ok());
}

}  // namespace
}  // namespace fairsweep
