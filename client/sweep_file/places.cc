#include "client/sweep_file/places.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/data/download.h"
#include "client/input/listing.h"
#include "client/input/shapes.h"
#include "common/base/status_macros.h"
#include "common/process/environment.h"

namespace fairsweep {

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
