#include "client/commands/submitter.h"

#include <algorithm>
#include <optional>
#include <set>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/local/folders.h"
#include "client/sweep_file/mentioned_paths.h"
#include "common/base/crypto.h"
#include "common/base/text.h"
#include "common/planning/plan.h"
#include "common/process/process.h"
#include "common/rpc/blobs.h"
#include "common/rpc/protocol.h"
#include "common/surroundings/private_copy.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// Nothing if there is no git, or it fails.
std::optional<std::string> AskGit(const fs::path& folder,
                                  const std::vector<std::string>& arguments) {
  // A repository's own settings must not start a program.
  Command git = {.arguments = {"git", "-c", "core.fsmonitor=false", "--no-optional-locks",
                               "--literal-pathspecs"},
                 .folder = folder};
  git.arguments.insert(git.arguments.end(), arguments.begin(), arguments.end());
  const absl::StatusOr<ProcessResult> answer = RunToCompletion(git);
  if (!answer.ok() || !answer->status.ok()) return std::nullopt;
  return std::string(absl::StripAsciiWhitespace(answer->out));
}

Site LocalSite(const LocalHome& home, const v1::SweepSpec& spec) {
  return {.shipped = fs::path(spec.file()).parent_path(),
          .memos = MemosIn(home.cache()),
          .own_folders = home.folders(),
          .ignore = {spec.ignore().begin(), spec.ignore().end()},
          .mentioned_paths = {spec.mentioned_paths().begin(), spec.mentioned_paths().end()},
          .has_all_runs = true};
}

// Seeds differ in their surroundings only where one is part of a path.
bool HasSeedInPath(const nlohmann::json& config) {
  return std::ranges::any_of(config.flatten(), [](const nlohmann::json& value) {
    return value.is_string() && absl::StrContains(value.get<std::string>(), "{seed") &&
           absl::StrContains(value.get<std::string>(), '/');
  });
}

absl::Status AddEveryRun(const v1::SweepSpec& spec, Fingerprinter& fingerprinter) {
  ASSIGN_OR_RETURN(const Plan plan, PlanSweep(spec));
  // Some point and seed stand for a tuned cell. Paths that only its trials name are pinned by them.
  const std::vector<int64_t> seeds = plan.seeds.empty() ? std::vector<int64_t>{0} : plan.seeds;
  for (nlohmann::json run : plan.configs) {
    if (!run.contains("command")) continue;
    run.erase("files");
    const bool needs_all = HasSeedInPath(run);
    for (const int64_t seed : seeds) {
      run["seed"] = seed;
      RETURN_IF_ERROR(fingerprinter.Add(Invocation::Of(run)));
      if (!needs_all) break;
    }
  }
  return absl::OkStatus();
}

}  // namespace

void NoteOrigin(const fs::path& sweep_file, v1::SweepSpec& spec) {
  std::error_code error;
  const fs::path folder = canonical(absolute(sweep_file, error).parent_path(), error);
  const fs::path file = folder / sweep_file.filename();
  const bool is_piped = sweep_file == "-";
  if (error || !(is_piped || is_regular_file(file, error)) || !IsPrintable(file.native())) return;
  spec.set_file(file);
  for (const std::string& path : FindMentionedPaths(spec, folder)) spec.add_mentioned_paths(path);
  const std::string commit = AskGit(folder, {"rev-parse", "--verify", "HEAD"}).value_or("");
  if (commit.empty() || !IsHex(commit)) return;
  std::vector<std::string> untracked = {"ls-files", "--others", "--"};
  const size_t with_none = untracked.size();
  for (const v1::Architecture& architecture : spec.architectures()) {
    for (const auto& [name, shipped] : architecture.files()) untracked.push_back(name);
  }
  spec.mutable_revision()->set_commit(commit);
  spec.mutable_revision()->set_dirty(
      AskGit(folder, {"status", "--porcelain", "--untracked-files=no"}) != "" ||
      (untracked.size() > with_none && AskGit(folder, untracked) != ""));
}

std::vector<std::string> ChangedFiles(const v1::SweepSpec& spec) {
  if (spec.file().empty()) return {};
  std::set<std::string> changed;
  for (const v1::Architecture& architecture : spec.architectures()) {
    for (const auto& [name, shipped] : architecture.files()) {
      const fs::path file = fs::path(spec.file()).parent_path() / name;
      if (std::error_code error; !is_regular_file(file, error)) continue;
      const absl::StatusOr<v1::Blob> now = DescribeFile(file);
      if (now.ok() && now->sha256() != shipped.blob().sha256()) changed.insert(name);
    }
  }
  return {changed.begin(), changed.end()};
}

absl::StatusOr<v1::LocalSurroundings> PresentSurroundings(const Session& session,
                                                          const v1::SweepSpec& spec, bool keep) {
  v1::LocalSurroundings local;
  if (!session.named_server().empty() || !HasCommands(spec)) return local;
  ASSIGN_OR_RETURN(const LocalStack stack, LocalStack::FromEnvironment());
  const LocalHome home = {stack.home()};
  RETURN_IF_ERROR(MakePrivateFolder(home.copies()));
  local.set_key(RandomId());
  const PrivateCopy copy(home.copies(), local.key());
  Site site = LocalSite(home, spec);
  RETURN_IF_ERROR(copy.Begin(site, spec.name()));
  Fingerprinter fingerprinter(site);
  RETURN_IF_ERROR(AddEveryRun(spec, fingerprinter));
  if (keep) RETURN_IF_ERROR(copy.Save(site, fingerprinter));
  *local.mutable_surroundings() = fingerprinter.found();
  return local;
}

absl::StatusOr<v1::LocalSurroundings> KeptSurroundings(const Session& session,
                                                       const v1::GetSweepResponse& sweep,
                                                       bool todays_modules) {
  v1::LocalSurroundings local;
  if (!session.named_server().empty() || sweep.local_key().empty()) return local;
  ASSIGN_OR_RETURN(const LocalStack stack, LocalStack::FromEnvironment());
  const LocalHome home = {stack.home()};
  Site site = LocalSite(home, sweep.spec());
  RETURN_IF_ERROR(PrivateCopy(home.copies(), sweep.local_key()).Load(site, todays_modules));
  Fingerprinter fingerprinter(site);
  RETURN_IF_ERROR(AddEveryRun(sweep.spec(), fingerprinter));
  local.set_key(sweep.local_key());
  *local.mutable_surroundings() = fingerprinter.found();
  return local;
}

void RemovePrivateCopy(const std::string& key) {
  const absl::StatusOr<LocalStack> stack = LocalStack::FromEnvironment();
  if (stack.ok()) PrivateCopy(LocalHome{stack->home()}.copies(), key).Remove();
}

}  // namespace fairsweep
