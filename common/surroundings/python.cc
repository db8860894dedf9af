#include "common/surroundings/python.h"

#include <sys/stat.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/environment.h"
#include "common/process/process.h"
#include "common/surroundings/file_hashes.h"
#include "common/surroundings/file_tree.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// It imports nothing that a start has not, and its first field takes whatever a start prints.
constexpr const char* kQuestion = R"py(import os, sys
library = os.path.dirname(os.__file__)
paths = [p for p in sys.path if p and p != library and not p.endswith("lib-dynload")]
answer = "\0".join(["", sys.version.split()[0], sys.prefix] + paths)
os.write(1, getattr(os, "fsencode", str)(answer)))py";

std::vector<std::string> NamesIn(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

std::string VersionIn(const fs::path& metadata) {
  std::string head;
  ReadFileInPieces(metadata, [&](std::string_view piece) {
    head = absl::StrCat("\n", piece);
    return absl::CancelledError();
  }).IgnoreError();
  constexpr std::string_view kField = "\nVersion:";
  const size_t field = head.find(kField);
  if (field == std::string::npos) return "";
  const size_t start = field + kField.size();
  return std::string(
      absl::StripAsciiWhitespace(head.substr(start, head.find('\n', start) - start)));
}

// A package from a folder or a repository keeps its version while its code changes. Its files'
// hashes tell, but for those that depend on where it is installed.
std::string BuildOf(const fs::path& info) {
  if (std::error_code error; !exists(info / "direct_url.json", error)) return "";
  const std::string record = ReadFile(info / "RECORD").value_or("");
  Sha256 hash;
  for (const std::string_view line : absl::StrSplit(record, '\n')) {
    const bool is_code = absl::StrContains(line, ".py,") || absl::StrContains(line, ".so,");
    if (is_code && !line.starts_with("../") && !line.starts_with("__editable__")) hash.Update(line);
  }
  constexpr size_t kDigits = 8;
  return "#" + hash.Finish().substr(0, kDigits);
}

// Empty unless the package is installed as editable.
fs::path ProjectOf(const fs::path& info) {
  const auto origin =
      nlohmann::json::parse(ReadFile(info / "direct_url.json").value_or(""), nullptr,
                            /*allow_exceptions=*/false);
  if (!origin.is_object()) return {};
  auto fields = origin.flatten();
  if (fields["/dir_info/editable"] != true || !fields["/url"].is_string()) return {};
  const std::string url = fields["/url"];
  std::string path;
  for (size_t i = std::string_view("file://").size(); i < url.size(); ++i) {
    std::string byte;
    const bool is_escape = url[i] == '%' && absl::HexStringToBytes(url.substr(i + 1, 2), &byte);
    path += is_escape ? byte : url.substr(i, 1);
    if (is_escape) i += 2;
  }
  return path;
}

// Any change to one of them gives another. Empty while one is so new that a change might not, as
// file systems round their times.
std::string SettledStampOf(const std::vector<std::string>& paths) {
  std::string stamp;
  for (const std::string& path : paths) {
    struct stat about{};
    stat(path.c_str(), &about);
    if (absl::Now() - absl::TimeFromTimespec(about.st_ctim) < absl::Seconds(2)) return "";
    absl::StrAppend(&stamp, StampOf(about), " ");
  }
  return stamp;
}

std::string StampOfPython(const PythonPaths& python) {
  std::vector<std::string> paths = {python.program};
  for (const fs::path& folder : python.folders) {
    paths.push_back(folder);
    for (const std::string& name : NamesIn(folder)) {
      if (name.ends_with(".pth")) paths.push_back(folder / name);
    }
  }
  return SettledStampOf(paths);
}

absl::StatusOr<PythonPaths> StartAndAsk(const fs::path& program, const Variables& variables) {
  Command command = {.arguments = {program, "-c", kQuestion}, .folder = "/"};
  for (const auto& [name, value] : Environment()) command.environment[name] = std::nullopt;
  for (const auto& [name, value] : variables) command.environment[name] = value;
  // A relative entry leads to a command's shipped files.
  if (auto& entries = command.environment["PYTHONPATH"]) {
    const auto is_absolute = [](std::string_view entry) { return entry.starts_with('/'); };
    entries = absl::StrJoin(absl::StrSplit(*entries, ':', is_absolute), ":");
  }
  const absl::StatusOr<ProcessResult> answer = RunToCompletion(command);
  if (absl::IsDeadlineExceeded(answer.status()) || (answer.ok() && answer->status.signal != 0)) {
    return absl::AbortedError(absl::StrCat(Quote(program.native()), " did not list its packages"));
  }
  PythonPaths python = {.program = program};
  if (!answer.ok()) return python;
  const std::vector<std::string> fields = absl::StrSplit(answer->out, '\0');
  if (fields.size() < 3) return python;
  python.version = fields[1];
  python.prefix = fields[2];
  python.folders.assign(fields.begin() + 3, fields.end());
  python.stamp = StampOfPython(python);
  return python;
}

}  // namespace

bool IsPython(const fs::path& program) {
  const std::string file = program.filename();
  std::string_view name = file;
  return (absl::ConsumePrefix(&name, "python") || absl::ConsumePrefix(&name, "pypy")) &&
         absl::StripSuffix(name, "t").find_first_not_of("0123456789.") == std::string_view::npos;
}

bool PythonPaths::IsCurrent() const { return !stamp.empty() && stamp == StampOfPython(*this); }

absl::StatusOr<PythonPaths> Pythons::Ask(const fs::path& program, const Variables& variables) {
  const auto now = std::chrono::steady_clock::now();
  std::erase_if(answers_, [&](const auto& entry) { return now > entry.second.expiry; });
  const auto known = answers_.find({program, variables});
  if (known != answers_.end() && known->second.paths.IsCurrent()) return known->second.paths;
  packages_.clear();  // So that a read that failed is not remembered for long.
  ASSIGN_OR_RETURN(PythonPaths python, StartAndAsk(program, variables));
  if (InterpreterOf(program).empty()) {
    answers_[{program, variables}] = {python, now + std::chrono::seconds(1)};
  }
  return python;
}

std::vector<Pythons::Package> Pythons::PackagesIn(const fs::path& folder) {
  std::vector<Package> found;
  for (const std::string& name : NamesIn(folder)) {
    const bool is_wheel = name.ends_with(".dist-info");
    if (!is_wheel && !name.ends_with(".egg-info")) continue;
    const std::string info = folder / name;
    const std::string metadata = info + (is_wheel ? "/METADATA" : "/PKG-INFO");
    const std::string stamp =
        SettledStampOf({metadata, info + "/RECORD", info + "/direct_url.json"});
    Package& package = packages_[info];
    if (stamp.empty() || stamp != package.stamp) {
      const std::pair<std::string, std::string> named =
          absl::StrSplit(name.substr(0, name.rfind('.')), absl::MaxSplits('-', 1));
      const std::string version = VersionIn(metadata);
      package = {stamp, Printable(named.first),
                 Printable(version.empty() ? named.second : version) + BuildOf(info),
                 ProjectOf(info)};
    }
    found.push_back(package);
  }
  return found;
}

PartItems Pythons::Packages(const PythonPaths& python) {
  if (python.version.empty()) return {};
  PartItems packages = {{"python", Printable(python.version)}};
  for (const fs::path& folder : python.folders) {
    for (const Package& package : PackagesIn(folder)) {
      std::string& known = packages[package.name];
      absl::StrAppend(&known, known.empty() ? "" : " and ", package.version);
    }
  }
  // NAME-VERSION-BUILD.json, which covers libraries that are not Python's, such as MKL and CUDA.
  for (const std::string& record : NamesIn(python.prefix / "conda-meta")) {
    const std::string stem = Printable(absl::StripSuffix(record, ".json"));
    const size_t dash = stem.rfind('-', stem.rfind('-') - 1);
    if (!record.ends_with(".json") || dash == std::string::npos) continue;
    packages["conda:" + stem.substr(0, dash)] = stem.substr(dash + 1);
  }
  return packages;
}

std::vector<fs::path> Pythons::ModuleRoots(const PythonPaths& python) {
  std::vector<fs::path> roots;
  std::vector<fs::path> projects;
  for (const fs::path& folder : python.folders) {
    if (folder.filename() != "site-packages" && folder.filename() != "dist-packages") {
      if (std::error_code error; folder.is_absolute() && exists(folder, error)) {
        roots.push_back(folder);
      }
      continue;
    }
    for (const Package& package : PackagesIn(folder)) projects.push_back(package.project);
  }
  // Some editable installs add their source folder to the path, and others a finder of their own.
  for (const fs::path& project : projects) {
    const auto is_within = [&](const fs::path& root) { return IsWithin(root, project); };
    if (!project.empty() && std::ranges::none_of(roots, is_within)) roots.push_back(project);
  }
  return roots;
}

}  // namespace fairsweep
