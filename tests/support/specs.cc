#include "tests/support/specs.h"

#include <google/protobuf/util/json_util.h>

#include "common/base/crypto.h"
#include "common/base/files.h"
#include "tests/support/must.h"
#include "tests/support/places.h"

namespace fairsweep {

const std::string& SampleText() {
  static const std::string text =
      Must(ReadFile(SourcePath("examples/quickstart/opticks.txt"))).substr(0, 6000);
  return text;
}

v1::SweepSpec Spec(std::string_view json) {
  v1::SweepSpec spec;
  Must(google::protobuf::util::JsonStringToMessage(json, &spec));
  if (spec.name().empty()) spec.set_name("test");
  spec.set_keep_default_rate(true);
  if (!spec.has_data()) {
    spec.mutable_data()->mutable_train()->set_sha256(Sha256Hex(SampleText()));
    spec.mutable_data()->mutable_train()->set_token_count(std::ssize(SampleText()));
    *spec.mutable_data()->mutable_valid() = spec.data().train();
  }
  return spec;
}

v1::SweepSpec TinySpec(const std::vector<int>& widths, int seeds, std::string_view more) {
  v1::SweepSpec spec = Spec(absl::StrCat(R"({"recipe": {"budget": 512, "context": 16, "batch": 4})",
                                         more.empty() ? "" : ",", more, "}"));
  spec.mutable_seeds()->set_count(seeds);
  for (const int width : widths) {
    v1::Architecture& architecture = *spec.add_architectures();
    architecture.set_name(absl::StrCat("w", width));
    architecture.set_family("transformer");
    (*architecture.mutable_options()->mutable_fields())["layers"].set_number_value(1);
    (*architecture.mutable_options()->mutable_fields())["width"].set_number_value(width);
  }
  return spec;
}

v1::SweepSpec ShapesSpec(std::string_view more) {
  return Spec(absl::StrCat(R"({
    "architectures": [
      {"name": "wide", "family": "transformer", "options": {"layers": 1, "width": 52, "ffn": 104}},
      {"name": "deep", "family": "transformer", "options": {"layers": 3, "width": 32}},
      {"name": "routed", "family": "routed", "options": {"layers": 4, "width": 64}},
      {"name": "gated", "family": "gated_ssm", "options": {"layers": 3, "width": 44}}],
    "grid": [
      {"name": "budget", "values": ["16M", "130M"]},
      {"name": "precision", "values": ["fp32", "ternary"]},
      {"name": "schedule", "values": ["scratch", "90/10"]},
      {"name": "stage2_lr", "values": [1e-4, 3e-3]}],
    "exclude": [{"architecture": "deep", "budget": "130M"}])",
                           more.empty() ? "" : ",", more, "}"));
}

}  // namespace fairsweep
