#include "common/surroundings/python.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/process/environment.h"
#include "common/process/process.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// It imports nothing that a start has not, and its first field takes whatever a start prints.
constexpr const char* kQuestion = R"py(import os, sys
library = os.path.dirname(os.__file__)
paths = [p for p in sys.path if p and p != library and not p.endswith("lib-dynload")]
answer = "\0".join(["", sys.version.split()[0], sys.prefix] + paths)
os.write(1, getattr(os, "fsencode", str)(answer)))py";

std::vector<fs::path> EntriesOf(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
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

}  // namespace

bool IsPython(const fs::path& program) {
  const std::string file = program.filename();
  std::string_view name = file;
  return (absl::ConsumePrefix(&name, "python") || absl::ConsumePrefix(&name, "pypy")) &&
         absl::StripSuffix(name, "t").find_first_not_of("0123456789.") == std::string_view::npos;
}

absl::StatusOr<PythonPaths> PythonPaths::Ask(const fs::path& program, const Variables& variables) {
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
  PythonPaths python;
  if (!answer.ok()) return python;
  const std::vector<std::string> fields = absl::StrSplit(answer->out, '\0');
  if (fields.size() < 3) return python;
  python.version = fields[1];
  python.prefix = fields[2];
  python.folders.assign(fields.begin() + 3, fields.end());
  return python;
}

PartItems PythonPaths::Packages() const {
  if (version.empty()) return {};
  PartItems packages = {{"python", Printable(version)}};
  for (const fs::path& folder : folders) {
    for (const fs::path& info : EntriesOf(folder)) {
      const bool is_wheel = info.extension() == ".dist-info";
      if (!is_wheel && info.extension() != ".egg-info") continue;
      const std::pair<std::string, std::string> named =
          absl::StrSplit(info.stem().native(), absl::MaxSplits('-', 1));
      std::string found = VersionIn(info / (is_wheel ? "METADATA" : "PKG-INFO"));
      if (found.empty()) found = named.second;
      std::string& known = packages[Printable(named.first)];
      absl::StrAppend(&known, known.empty() ? "" : " and ", Printable(found), BuildOf(info));
    }
  }
  // NAME-VERSION-BUILD.json, which covers libraries that are not Python's, such as MKL and CUDA.
  for (const fs::path& record : EntriesOf(prefix / "conda-meta")) {
    const std::string stem = Printable(record.stem().native());
    const size_t dash = stem.rfind('-', stem.rfind('-') - 1);
    if (record.extension() != ".json" || dash == std::string::npos) continue;
    packages["conda:" + stem.substr(0, dash)] = stem.substr(dash + 1);
  }
  return packages;
}

std::vector<fs::path> PythonPaths::ModuleRoots() const {
  std::vector<fs::path> roots;
  std::vector<fs::path> projects;
  for (const fs::path& folder : folders) {
    if (folder.filename() != "site-packages" && folder.filename() != "dist-packages") {
      if (std::error_code error; folder.is_absolute() && exists(folder, error)) {
        roots.push_back(folder);
      }
      continue;
    }
    for (const fs::path& info : EntriesOf(folder)) {
      if (info.extension() == ".dist-info") projects.push_back(ProjectOf(info));
    }
  }
  // Some editable installs add their source folder to the path, and others a finder of their own.
  for (const fs::path& project : projects) {
    const auto is_within = [&](const fs::path& root) {
      return (root / "").native().starts_with((project / "").native());
    };
    if (!project.empty() && std::ranges::none_of(roots, is_within)) roots.push_back(project);
  }
  return roots;
}

}  // namespace fairsweep
