#include "server/api/grafana.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/text.h"

namespace fairsweep {

absl::StatusOr<Grafana> Grafana::At(std::string_view url) {
  Grafana grafana;
  if (url.empty()) return grafana;
  while (url.ends_with('/')) url.remove_suffix(1);
  std::string_view place = url;
  const bool has_scheme =
      absl::ConsumePrefix(&place, "https://") || absl::ConsumePrefix(&place, "http://");
  // Every submitter sees the link, so it may hold no password. For that reason it is not quoted.
  if (!has_scheme || place.starts_with('/') || !IsPrintable(place) ||
      place.find_first_of(" ?#@") != std::string_view::npos) {
    return absl::InvalidArgumentError(
        "--grafana-url must be like https://HOST[:PORT][/PATH], with no user, query or space");
  }
  grafana.root_ = url;
  return grafana;
}

std::string Grafana::SweepUrl(std::string_view sweep_id) const {
  return root_.empty() ? "" : absl::StrCat(root_, "/d/fairsweep-sweep?var-sweep=", sweep_id);
}

}  // namespace fairsweep
