#include "server/api/backend.h"

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"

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

grpc::Status Reply(const absl::Status& status) {
  if (!absl::IsInternal(status)) return ToGrpc(status);
  LOG(ERROR) << status;
  return {grpc::StatusCode::INTERNAL, "the server met an internal error; its log has the cause"};
}

}  // namespace fairsweep
