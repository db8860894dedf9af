#include "server/api/field_checks.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/surroundings/parts.h"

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

absl::Status CheckSurroundings(const v1::Surroundings& surroundings) {
  const auto is_text = [](const auto& item) {
    return IsPrintable(item.first) && IsPrintable(item.second);
  };
  for (const auto& [name, part] : surroundings.parts()) {
    if (name.size() > kMaxPartNameBytes || !IsPrintable(name) ||
        part.items_size() > kMaxPartItems || !std::ranges::all_of(part.items(), is_text)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the part ", Quote(name), " is too large, or not printable text"));
    }
    if (part.digest() != kAnyDigest) RETURN_IF_ERROR(CheckHash(part.digest()));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
