// The only file that includes CLI11, which is slow to compile.

#include "client/commands/command_line.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/commands/output.h"
#include "common/base/text.h"
#include "common/base/version.h"

namespace fairsweep {
namespace {

// Where CLI11 puts what it reads. One command runs, so commands share the fields that they can.
struct Arguments {
  std::string path;
  std::string sweep;
  std::string run;
  std::string token_name;
  std::string role;
  std::string starter = "sweep.yaml";
  std::string output;
  std::string format;
  std::string rule;
  std::vector<std::string> metric_names;
  commands::RunSelection selection;
  StackOptions stack;
  int attempt = 0;
  int seed_count = 0;
  bool force = false;
  bool failed = false;
  bool all = false;
};

// For values that travel in the API's strings, which must be UTF-8.
CLI::Validator Text() {
  return {[](const std::string& value) {
            return !value.empty() && IsPrintable(value) ? "" : Quote(value) + " is not a name";
          },
          ""};
}

CLI::Validator Count() {
  return {[](const std::string& value) {
            int count = 0;
            const bool good = absl::SimpleAtoi(value, &count) && count > 0;
            return good ? "" : Quote(value) + " is not a whole number from 1 up";
          },
          ""};
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", absl::StrCat("fairsweep ", Version()));
    app_.require_subcommand(0, 1);
    app_.footer("Example: fairsweep init corpus.txt && fairsweep run sweep.yaml");
    AddGlobalOptions(app_);
    DefineSweepCommands();
    DefineHistoryCommands();
    DefineChangeCommands();
    DefineTokenCommands();
    DefineStackCommands();
  }

  absl::Status Run(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {  // --help or --version.
      std::ostringstream text;
      app_.exit(request, text, text);
      return WriteTo(STDOUT_FILENO, text.str());
    } catch (const CLI::ParseError& error) {
      return UsageError(error);
    }
    Session session(global_);
    for (const auto& [command, action] : actions_) {
      if (command->parsed()) return action(session);
    }
    Note(app_.help());
    return absl::InvalidArgumentError("a command is needed");
  }

 private:
  using Action = std::function<absl::Status(Session&)>;

  absl::Status UsageError(const CLI::ParseError& error) const {
    const CLI::App* chosen = &app_;
    std::string words = "fairsweep";
    while (!chosen->get_subcommands().empty()) {
      chosen = chosen->get_subcommands()[0];
      absl::StrAppend(&words, " ", chosen->get_name());
    }
    std::vector<std::string> names;
    for (const CLI::App* command : chosen->get_subcommands(/*filter=*/nullptr)) {
      names.push_back(command->get_name());
    }
    const std::vector<std::string> extra = chosen->remaining();
    if (!names.empty() && !extra.empty() && !extra[0].starts_with('-')) {
      return absl::InvalidArgumentError(UnknownName("command", extra[0], names));
    }
    return absl::InvalidArgumentError(absl::StrCat(error.what(), "\nSee `", words, " --help`."));
  }

  void AddGlobalOptions(CLI::App& app) {
    const std::string group = "Common options";
    app.add_flag("--json", global_.json, "Print one JSON document")->group(group);
    app.add_option("--server", global_.server, "Default: FAIRSWEEP_SERVER, else the local stack")
        ->type_name("HOST:PORT[,...]")
        ->check(Text())
        ->group(group);
    app.add_option("--token-file", global_.token_file, "Default: the token in FAIRSWEEP_TOKEN")
        ->type_name("FILE")
        ->group(group);
    app.add_option("--tls-ca", global_.tls_ca, "Trust this authority; default: FAIRSWEEP_TLS_CA")
        ->type_name("FILE")
        ->group(group);
    app.add_flag("--insecure", global_.insecure, "Use no TLS, even off loopback")->group(group);
  }

  CLI::App& AddUnder(CLI::App& parent, const std::string& name, const std::string& purpose,
                     const std::string& example) {
    CLI::App& command = *parent.add_subcommand(name, purpose)->group("Commands");
    command.footer("Example: fairsweep " + example);
    AddGlobalOptions(command);
    return command;
  }

  CLI::App& Add(const std::string& name, const std::string& purpose, const std::string& example,
                Action action, CLI::App* parent = nullptr) {
    CLI::App& command = AddUnder(parent == nullptr ? app_ : *parent, name, purpose, example);
    actions_.emplace_back(&command, std::move(action));
    return command;
  }

  void AddOutput(CLI::App& command, const std::string& help) {
    command.add_option("-o,--output", in_.output, help)->type_name("FILE");
    command.add_flag("--force", in_.force, "Replace the file if it exists");
  }

  void AddFile(CLI::App& command) {
    command.add_option("FILE", in_.path, "A sweep file, in YAML or JSON")
        ->required()
        ->type_name("");
  }

  CLI::Option* AddSweep(CLI::App& command) {
    return command.add_option("SWEEP", in_.sweep, "An id, or a name for the newest of that name")
        ->required()
        ->type_name("")
        ->check(Text());
  }

  void AddAttempt(CLI::App& command, const std::string& otherwise = "the latest") {
    command.add_option("RUN", in_.run, "A run's id, or its first six or more digits")
        ->required()
        ->type_name("")
        ->check(Text());
    command.add_option("--attempt", in_.attempt, "Which attempt, from 1; default: " + otherwise)
        ->type_name("N")
        ->check(Count());
  }

  static void AddRepeatable(CLI::App& command, const std::string& name, const std::string& type,
                            std::vector<std::string>& values, const std::string& help) {
    command.add_option(name, values, help + "; repeatable")
        ->type_name(type)
        ->allow_extra_args(false)
        ->check(Text());
  }

  void AddSelection(CLI::App& command) {
    AddRepeatable(command, "--state", "STATE", in_.selection.states,
                  "queued, running, succeeded, diverged, failed or cancelled");
    AddRepeatable(command, "--where", "AXIS=VALUE", in_.selection.conditions,
                  "An axis of the grid, architecture, family or seed");
  }

  void DefineSweepCommands() {
    CLI::App& init =
        Add("init", "Write a commented starter sweep for a text", "init stories.txt",
            [this](Session& s) { return commands::Init(s, in_.path, in_.starter, in_.force); });
    init.add_option("CORPUS", in_.path, "A text file to train on")->required()->type_name("");
    init.add_option("-o,--output", in_.starter, "Default: sweep.yaml")->type_name("FILE");
    init.add_flag("--force", in_.force, "Replace the file if it exists");

    AddFile(Add("plan", "Show a sweep's cells and runs; queue nothing", "plan sweep.yaml",
                [this](Session& s) { return commands::Plan(s, in_.path); }));
    AddFile(Add("run", "Submit a sweep, watch it and print its report", "run sweep.yaml",
                [this](Session& s) { return commands::Run(s, in_.path); }));
    AddFile(Add("submit", "Queue a sweep's runs and return", "submit sweep.yaml",
                [this](Session& s) { return commands::Submit(s, in_.path); }));
    AddSweep(Add("watch", "Show progress until a sweep ends; Ctrl-C only detaches", "watch shapes",
                 [this](Session& s) { return commands::Watch(s, in_.sweep); }));

    CLI::App& report =
        Add("report", "Say which differences exceed seed noise", "report shapes --rule two-sigma",
            [this](Session& s) { return commands::Report(s, in_.sweep, in_.rule); });
    AddSweep(report);
    report.add_option("--rule", in_.rule, "welch or two-sigma; default: the sweep's own")
        ->type_name("RULE");

    CLI::App& save = Add("export", "Write a sweep's results, one row for each run",
                         "export shapes --format csv --output shapes.csv", [this](Session& s) {
                           return commands::Export(s, in_.sweep, in_.format, in_.output);
                         });
    AddSweep(save);
    save.add_option("--format", in_.format, "Default: csv, or json for a FILE.json")
        ->type_name("FORMAT")
        ->transform(CLI::IsMember({"csv", "json"}, CLI::ignore_case));
    save.add_option("-o,--output", in_.output, "Default: standard output")->type_name("FILE");

    CLI::App& download = Add(
        "download", "Save a run's final weights as safetensors",
        "download 3fa9c1d207be --output model.safetensors", [this](Session& s) {
          return commands::Download(s, {in_.run, in_.attempt, in_.sweep, in_.output, in_.force});
        });
    AddAttempt(download, "the one that counts");
    download
        .add_option("--sweep", in_.sweep, "For which it counts; default: the newest with this run")
        ->type_name("SWEEP")
        ->check(Text());
    AddOutput(download, "Default: the run's short id and .safetensors");
  }

  void DefineHistoryCommands() {
    Add("list", "List sweeps, newest first", "list --json", commands::List);

    CLI::App& runs = Add("runs", "List the runs of one sweep, or of all",
                         "runs shapes --state succeeded --where lr=3e-4", [this](Session& s) {
                           return commands::Runs(s, in_.sweep, in_.selection);
                         });
    AddSweep(runs)->required(false);
    AddSelection(runs);

    CLI::App& metrics = Add("metrics", "Print a run's curves",
                            "metrics 3fa9c1d207be --name train_loss", [this](Session& s) {
                              return commands::Metrics(s, in_.run, in_.metric_names, in_.attempt);
                            });
    AddAttempt(metrics);
    AddRepeatable(metrics, "--name", "NAME", in_.metric_names, "Only this metric");

    AddAttempt(Add("logs", "Print a run's log", "logs 3fa9c1d207be --attempt 1",
                   [this](Session& s) { return commands::Logs(s, in_.run, in_.attempt); }));
    Add("workers", "List workers and their slots", "workers --all", [this](Session& s) {
      return commands::Workers(s, in_.all);
    }).add_flag("--all", in_.all, "Also those that have gone");
  }

  void DefineChangeCommands() {
    CLI::App& rerun = Add(
        "rerun", "Queue new attempts; the old ones stay on record", "rerun shapes --failed",
        [this](Session& s) { return commands::Rerun(s, in_.sweep, in_.selection, in_.failed); });
    AddSweep(rerun);
    rerun.add_flag("--failed", in_.failed, "The same as --state failed");
    AddSelection(rerun);

    CLI::App& extend =
        Add("extend", "Add seeds to every cell", "extend shapes --seeds 8",
            [this](Session& s) { return commands::Extend(s, in_.sweep, in_.seed_count); });
    AddSweep(extend);
    extend.add_option("--seeds", in_.seed_count, "The new total for each cell")
        ->required()
        ->type_name("N")
        ->check(Count());

    AddSweep(Add("pause", "Hold a sweep back; its running runs stop at a checkpoint",
                 "pause shapes", [this](Session& s) { return commands::Pause(s, in_.sweep); }));
    AddSweep(Add("resume", "Let a paused sweep go on", "resume shapes",
                 [this](Session& s) { return commands::Resume(s, in_.sweep); }));
    AddSweep(Add("cancel", "Withdraw a sweep's queued and running runs", "cancel shapes",
                 [this](Session& s) { return commands::Cancel(s, in_.sweep); }));
    AddSweep(Add("delete", "Remove a sweep for good, with the runs that no other shares",
                 "delete shapes", [this](Session& s) { return commands::Delete(s, in_.sweep); }));
  }

  void DefineTokenCommands() {
    const std::string example = "token create gpu-box --role worker --output worker.token";
    CLI::App& token =
        AddUnder(app_, "token", "Create, list and revoke tokens, with the server's own", example);
    token.require_subcommand(0, 1);
    const auto add_name = [this](CLI::App& command) {
      command.add_option("NAME", in_.token_name, "Says whose token it is")
          ->required()
          ->type_name("")
          ->check(Text());
    };

    CLI::App& create = Add(
        "create", "Make a token and print its secret, once", example,
        [this](Session& s) {
          return commands::CreateToken(s, in_.token_name, in_.role, in_.output, in_.force);
        },
        &token);
    add_name(create);
    create.add_option("--role", in_.role, "read, submit or worker")->required()->type_name("ROLE");
    AddOutput(create, "Put the secret there instead, for you alone to read");

    Add("list", "List tokens, revoked ones too", "token list --json", commands::ListTokens, &token);
    add_name(Add(
        "revoke", "End a token", "token revoke gpu-box",
        [this](Session& s) { return commands::RevokeToken(s, in_.token_name); }, &token));
  }

  void DefineStackCommands() {
    CLI::App& up =
        Add("up", "Start the local stack: PostgreSQL, a server and a worker",
            "up --slots 4 --device cpu", [this](Session& s) { return commands::Up(s, in_.stack); });
    up.add_option("--slots", in_.stack.slots, "Runs at once on each device")
        ->type_name("N")
        ->check(Count());
    up.add_option("--device", in_.stack.device, "auto, cpu, cuda or cuda:N")->type_name("DEVICE");
    Add("database", "Start the local PostgreSQL alone, and print its connection string", "database",
        commands::Database);
    Add("down", "Stop the local stack; its data stays", "down", commands::Down);
    Add("status", "Say whether the server is there; start nothing", "status --json",
        commands::Status);
  }

  CLI::App app_{"Runs grids of small training jobs, and says which differences exceed seed noise.",
                "fairsweep"};
  GlobalOptions global_;
  Arguments in_;
  std::vector<std::pair<const CLI::App*, Action>> actions_;
};

}  // namespace

absl::Status RunCommandLine(int argc, const char* const* argv) {
  return CommandLine().Run(argc, argv);
}

}  // namespace fairsweep
