#include "client/sweep_file/places.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/data/download.h"
#include "client/sweep_file/shapes.h"
#include "common/base/status_macros.h"
#include "common/process/environment.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

bool IsClutter(const std::string& name) {
  return name.starts_with('.') || name == "__pycache__" || name == "__MACOSX" ||
         name == "Thumbs.db" || name == "desktop.ini";
}

absl::Status BadPath(const fs::path& path, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(path.string(), " ", cause));
}

absl::Status CannotRead(const fs::path& path, const std::error_code& error) {
  return absl::InvalidArgumentError(
      absl::StrCat("cannot read ", path.string(), ": ", error.message()));
}

// `above` holds the folders that were entered on the way to `path`.
absl::Status Collect(const fs::path& path, std::vector<fs::path> above,
                     std::vector<fs::path>& files) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return CannotRead(path, error);
  if (is_regular_file(status)) {
    files.push_back(path);
    return absl::OkStatus();
  }
  if (!is_directory(status)) return BadPath(path, "is not a regular file");
  if (std::ranges::any_of(above, [&](const auto& f) { return fs::equivalent(f, path, error); })) {
    return BadPath(path, "is a link to a folder that holds it");
  }
  above.push_back(path);
  for (fs::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!IsClutter(entry->path().filename())) RETURN_IF_ERROR(Collect(entry->path(), above, files));
  }
  return error ? CannotRead(path, error) : absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<fs::path>> ListFiles(const fs::path& path,
                                                const std::vector<fs::path>& skipped) {
  std::vector<fs::path> files;
  RETURN_IF_ERROR(Collect(path, {}, files));
  std::error_code ignored;  // A skipped file need not exist.
  std::set<fs::path> unwanted;
  for (const fs::path& file : skipped) unwanted.insert(canonical(file, ignored));
  std::erase_if(files, [&](const fs::path& file) {
    return file != path && unwanted.contains(canonical(file, ignored));
  });
  if (files.empty()) return BadPath(path, "is a folder with no files");
  std::ranges::sort(files, {}, &fs::path::native);
  return files;
}

Places::Places(std::filesystem::path sweep_file, data::Notify notify)
    : sweep_file_(std::move(sweep_file)), notify_(std::move(notify)) {}

absl::StatusOr<std::filesystem::path> Places::ReadPath(const Node& node,
                                                       std::string_view what) const {
  ASSIGN_OR_RETURN(const std::string path, ReadScalar(node, what));
  if (path.empty()) return ErrorAt(node.line, absl::StrCat(what, ": the path is empty"));
  const std::optional<std::string> home = GetVariable("HOME");
  return path.starts_with("~/") && home ? std::filesystem::path(*home + path.substr(1))
                                        : folder() / path;
}

absl::StatusOr<data::Files> Places::ReadFiles(const Node& node, std::string_view what,
                                              const data::Files& taken) const {
  data::Files files;
  for (const Node& item : ItemsOf(node)) {
    ASSIGN_OR_RETURN(const data::Files found, item.is(Node::Kind::kMapping)
                                                  ? ReadRemote(item, what)
                                                  : ReadLocal(item, what, taken));
    files.insert(files.end(), found.begin(), found.end());
  }
  if (files.empty()) return ErrorAt(node.line, absl::StrCat(what, ": the list is empty"));
  return files;
}

absl::StatusOr<data::Files> Places::ReadLocal(const Node& node, std::string_view what,
                                              const data::Files& taken) const {
  if (absl::StrContains(node.text, "://")) {
    return ErrorAt(node.line, absl::StrCat(what, ": write an address with its file's hash, as ",
                                           "{url: ..., sha256: ...}"));
  }
  ASSIGN_OR_RETURN(const std::filesystem::path path, ReadPath(node, what));
  data::Files skipped = taken;
  skipped.push_back(sweep_file_);
  return At(node, what, ListFiles(path, skipped));
}

absl::StatusOr<data::Files> Places::ReadRemote(const Node& node, std::string_view what) const {
  RETURN_IF_ERROR(ExpectKeys(node, {"url", "sha256"}));
  const Node* url = FindGiven(node, "url");
  const Node* sha256 = FindGiven(node, "sha256");
  if (url == nullptr || sha256 == nullptr) {
    return ErrorAt(node.line, absl::StrCat(what, ": give both 'url' and 'sha256', which ",
                                           "`sha256sum FILE` prints"));
  }
  ASSIGN_OR_RETURN(std::string address, ReadScalar(*url, absl::StrCat(what, ".url")));
  ASSIGN_OR_RETURN(std::string hash, ReadScalar(*sha256, absl::StrCat(what, ".sha256")));
  absl::StripAsciiWhitespace(&address);
  absl::StripAsciiWhitespace(&hash);
  ASSIGN_OR_RETURN(std::filesystem::path file,
                   At(node, what, data::Download(address, absl::AsciiStrToLower(hash), notify_)));
  return data::Files{std::move(file)};
}

}  // namespace fairsweep
