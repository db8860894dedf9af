#include "server/api/field_checks.h"

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/text.h"

namespace fairsweep {

absl::Status CheckHash(std::string_view sha256) {
  if (IsSha256Hex(sha256)) return absl::OkStatus();
  return absl::InvalidArgumentError("sha256 must be 64 lower-case hexadecimal digits");
}

absl::Status CheckId(std::string_view field, std::string_view id) {
  constexpr size_t kMaxIdBytes = 128;
  if (id.size() <= kMaxIdBytes && IsPrintable(id)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, " must be printable text of at most ", kMaxIdBytes, " bytes"));
}

}  // namespace fairsweep
