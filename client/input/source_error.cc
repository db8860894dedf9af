#include "client/input/source_error.h"

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace fairsweep {
namespace {

constexpr std::string_view kLocatedPayload = "fairsweep/located";

}  // namespace

absl::Status ErrorAt(int line, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(line, ": ", cause));
}

absl::Status InFile(const std::filesystem::path& file, const absl::Status& error) {
  absl::Status located(error.code(), absl::StrCat(file.string(), ":", error.message()));
  located.SetPayload(kLocatedPayload, absl::Cord());
  return located;
}

bool StartsWithLocation(const absl::Status& status) {
  return status.GetPayload(kLocatedPayload).has_value();
}

}  // namespace fairsweep
