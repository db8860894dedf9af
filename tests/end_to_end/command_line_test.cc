// What the programs say of themselves: help, version and shell completion. None needs a server.

#include <gmock/gmock.h>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/files.h"
#include "common/base/version.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

// `line` is cut at each space.
ProcessResult Fairsweep(std::string_view line) {
  Arguments arguments = absl::StrSplit(line, ' ');
  arguments.insert(arguments.begin(), ProgramPath("fairsweep"));
  return Must(RunToCompletion({.arguments = arguments}));
}

// The kind of answer, and then the words that fit at the end of `line`.
Arguments Complete(std::string_view line) {
  const std::string answer = Fairsweep(absl::StrCat("__complete ", line)).out;
  Arguments words;
  for (const std::string_view offer : absl::StrSplit(answer, '\n', absl::SkipEmpty())) {
    words.emplace_back(offer.substr(0, offer.find('\t')));
  }
  return words;
}

Arguments AllCommands() {
  Arguments commands;
  for (const std::string parent : {"", "token "}) {
    for (const std::string& word : Complete(parent)) {
      if (word != "words") commands.push_back(parent + word);
    }
  }
  return commands;
}

TEST(CommandLine, EveryProgramTellsItsVersion) {
  for (const char* name :
       {"fairsweep", "fairsweep-server", "fairsweep-worker", "fairsweep-trainer"}) {
    const ProcessResult result =
        Must(RunToCompletion({.arguments = {ProgramPath(name), "--version"}}));
    EXPECT_TRUE(result.status.ok()) << name;
    EXPECT_EQ(result.out, absl::StrCat(name, " ", Version(), "\n"));
  }
}

TEST(CommandLine, EveryCommandHasAnExampleAndIsInTheManualWithItsOptions) {
  const Arguments commands = AllCommands();
  EXPECT_THAT(commands,
              IsSupersetOf({"init",       "plan",   "run",          "submit",     "watch",
                            "list",       "runs",   "metrics",      "logs",       "workers",
                            "report",     "rerun",  "extend",       "pause",      "resume",
                            "cancel",     "delete", "export",       "download",   "import",
                            "up",         "down",   "status",       "database",   "families",
                            "completion", "token",  "token create", "token list", "token revoke"}));
  const std::string manual = Must(ReadFile(SourcePath("docs/reference/cli.md")));
  for (const std::string& command : commands) {
    SCOPED_TRACE(command);
    const ProcessResult help = Fairsweep(command + " --help");
    EXPECT_TRUE(help.status.ok());
    EXPECT_THAT(help.out, HasSubstr("Example: fairsweep " + command));
    EXPECT_THAT(manual, HasSubstr("`" + command));
    const Arguments options = Complete(command + " --");
    EXPECT_THAT(options, Contains("--json"));
    for (const std::string& option : std::span(options).subspan(1)) {
      EXPECT_THAT(help.out, HasSubstr(option));
      EXPECT_THAT(manual, HasSubstr(option));
    }
  }
}

TEST(CommandLine, HelpIsAlsoACommand) {
  for (const std::string command : {"", " report", " token list"}) {
    const ProcessResult help = Fairsweep("help" + command);
    EXPECT_TRUE(help.status.ok()) << command;
    EXPECT_EQ(help.out, Fairsweep((command + " --help").substr(1)).out);
  }
}

TEST(CommandLine, BadUsageIsNamed) {
  for (const auto& [line, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"reprot", "did you mean 'report'"},
           {"help reprot", "did you mean 'report'"},
           {"token", "a command is needed"},
           {"token lits", "did you mean 'list'"},
           {"token revoke", "See `fairsweep token revoke --help`"},
           {"extend 1 --seeds 0", "from 1 up"},
           {"report 1 --markdown --latex", "excludes"},
           {"--json report 1 --latex", "neither"},
           {"completion tcsh", "bash,zsh,fish"},
           {"completion bash --json", "no --json form"}}) {
    const ProcessResult result = Fairsweep(line);
    EXPECT_EQ(result.status.code, 2) << line;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST(Completion, OffersWhatFitsAtTheCursor) {
  EXPECT_THAT(Complete("ru"), ElementsAre("words", "run", "runs"));
  EXPECT_THAT(Complete("--v"), ElementsAre("words", "--version"));
  EXPECT_THAT(Complete("--server list --json token re"), ElementsAre("words", "revoke"));
  EXPECT_THAT(Complete("report shapes --r"), ElementsAre("words", "--rule"));
  EXPECT_THAT(Complete("report --rule "), ElementsAre("words", "welch", "two-sigma"));
  EXPECT_THAT(Complete("runs --state=f"), ElementsAre("words", "--state=failed"));
  EXPECT_THAT(Complete("families gated"), Contains("gated_ssm"));
  EXPECT_THAT(Complete("run "), ElementsAre("files"));
  EXPECT_THAT(Complete("run -- -"), ElementsAre("files"));
  EXPECT_THAT(Complete("import --maximize --by=a --seed b "), ElementsAre("files"));
  EXPECT_THAT(Complete("export shapes -o "), ElementsAre("files"));
  EXPECT_THAT(Complete("up --shared=/"), ElementsAre("folders"));
  EXPECT_THAT(Complete("run sweep.yaml "), ElementsAre("words"));
  EXPECT_THAT(Complete("watch --absent=1 --absent="), ElementsAre("words"));
}

// tests/install/completion.py presses Tab in bash and zsh, and asks fish.
TEST(Completion, BashGetsTheWordsThroughItsScript) {
  constexpr const char* kScript = R"sh(
      source <("$0" completion bash)
      COMP_LINE="$0 $1" COMP_POINT=${#COMP_LINE}
      _fairsweep
      echo "${COMPREPLY[*]}")sh";
  const auto complete = [&](const std::string& line) {
    const std::filesystem::path folder =
        std::filesystem::path(ProgramPath("fairsweep")).parent_path();
    return Must(RunToCompletion(
                    {.arguments = {"bash", "-c", kScript, "./fairsweep", line}, .folder = folder}))
        .out;
  };
  EXPECT_EQ(complete("token "), "create list revoke\n");
  EXPECT_EQ(complete("--server lab:7466 runs --where lr=1 --state=c"), "cancelled\n");
}

TEST(CommandLine, AClientAloneSaysWhatToInstall) {
  const TempFolder folder;
  std::filesystem::copy_file(ProgramPath("fairsweep"), folder.path() / "fairsweep");
  const ProcessResult result =
      Must(RunToCompletion({.arguments = {folder.path() / "fairsweep", "list"},
                            .environment = {{"FAIRSWEEP_HOME", folder.path() / "home"},
                                            {"FAIRSWEEP_SERVER", std::nullopt}}}));
  EXPECT_EQ(result.status.code, 1);
  EXPECT_THAT(result.err, testing::StartsWith("fairsweep: the local stack needs"));
  EXPECT_THAT(result.err, HasSubstr("fairsweep-server, fairsweep-worker\nInstall"));
  EXPECT_THAT(result.err, HasSubstr("--server"));
}

}  // namespace
}  // namespace fairsweep
