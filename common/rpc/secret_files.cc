#include "common/rpc/secret_files.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"

namespace fairsweep {
namespace {

absl::StatusOr<std::string> ExtractToken(std::string_view text, std::string_view source) {
  const std::string_view token = absl::StripAsciiWhitespace(absl::StripPrefix(text, "\uFEFF"));
  if (token.empty()) return absl::InvalidArgumentError(absl::StrCat(source, " holds no token"));
  if (!std::ranges::all_of(token, absl::ascii_isgraph)) {
    return absl::InvalidArgumentError(
        absl::StrCat(source, " must hold one token of ASCII characters, with no spaces"));
  }
  return std::string(token);
}

}  // namespace

absl::StatusOr<std::string> LoadToken(const std::filesystem::path& token_file) {
  if (!token_file.empty()) {
    const absl::StatusOr<std::string> text = ReadFile(token_file);
    if (!text.ok()) return absl::InvalidArgumentError(text.status().message());
    return ExtractToken(*text, token_file.string());
  }
  if (const char* text = std::getenv("FAIRSWEEP_TOKEN")) {
    return ExtractToken(text, "FAIRSWEEP_TOKEN");
  }
  return absl::InvalidArgumentError("a token is needed: set FAIRSWEEP_TOKEN or pass --token-file");
}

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
