#include "common/planning/spec_error.h"

#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

constexpr std::string_view kPathPayload = "fairsweep/spec-path";
constexpr std::string_view kSeparator{"\0", 1};

}  // namespace

SpecPath operator/(SpecPath path, std::string_view key) {
  path.emplace_back(key);
  return path;
}

SpecPath operator/(SpecPath path, int position) { return std::move(path) / absl::StrCat(position); }

absl::Status SpecError(const SpecPath& path, std::string_view cause) {
  const std::string place = absl::StrJoin(path, ".", [](std::string* out, const std::string& key) {
    out->append(IsPrintable(key) && !key.empty() && key.size() < 80 ? key : Quote(key));
  });
  absl::Status error =
      absl::InvalidArgumentError(absl::StrCat(place, place.empty() ? "" : ": ", cause));
  if (!path.empty()) error.SetPayload(kPathPayload, absl::Cord(absl::StrJoin(path, kSeparator)));
  return error;
}

SpecPath PathOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kPathPayload);
  if (!payload) return {};
  return absl::StrSplit(std::string(*payload), kSeparator);
}

}  // namespace fairsweep
