#include "common/rpc/pem.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"

namespace fairsweep {

absl::StatusOr<std::string> ReadPemFile(const std::filesystem::path& path, std::string_view kind) {
  const absl::StatusOr<std::string> text = ReadFile(path);
  if (!text.ok()) return absl::InvalidArgumentError(text.status().message());
  if (!absl::StrContains(*text, absl::StrCat(kind, "-----"))) {
    return absl::InvalidArgumentError(
        absl::StrCat(path.string(), " holds no ", kind, " in PEM form"));
  }
  return std::string(absl::StripPrefix(*text, "\uFEFF"));
}

}  // namespace fairsweep
