// Takes a sweep file's bytes as far as a plan. Fixed corpora stand in for the file's `data`, so no
// path that the input names is opened.
#include <google/protobuf/util/message_differencer.h>

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "absl/log/check.h"
#include "client/input/document.h"
#include "client/sweep_file/spec_reader.h"
#include "common/base/crypto.h"
#include "common/planning/plan.h"
#include "common/planning/values.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/refusal.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep {
namespace {

// What the planner lets through must not fail hours later on a worker. A refusal throws.
void CheckTrainerAccepts(nlohmann::json config) {
  for (const char* corpus : {"train", "valid"}) config["data"][corpus]["path"] = corpus;
  trainer::ParseRun(config.dump());
}

void CheckCells(const Plan& plan) {
  CHECK(!plan.cells.empty());
  CHECK_EQ(plan.cells.size(), plan.configs.size());
  const int64_t runs = MaxRunCount(plan);
  CHECK(runs >= 1 && runs <= kMaxRunsPerSweep) << runs;
  std::set<std::map<std::string, std::string>> places;
  for (const v1::Cell& cell : plan.cells) {
    CHECK_EQ(cell.index(), std::ssize(places));
    CHECK(places.emplace(cell.axes().begin(), cell.axes().end()).second) << "two cells look alike";
    CHECK_GE(cell.steps(), cell.ranges().empty() ? 1 : 0);  // They may be tuned.
    CHECK_GE(cell.full_precision_parameters(), 0);
    CHECK_GE(cell.parameters(), cell.full_precision_parameters());
    CheckTrainerAccepts(plan.configs[cell.index()]);
  }
}

// The server stores the plan's spec, and plans it again to extend the sweep.
void CheckPlansAgain(const Plan& plan) {
  v1::SweepSpec stored;
  CHECK(stored.ParseFromString(plan.spec.SerializeAsString()));
  const absl::StatusOr<Plan> again = PlanSweep(stored);
  CHECK_OK(again);
  CHECK(google::protobuf::util::MessageDifferencer::Equals(again->spec, plan.spec));
  CHECK(again->configs == plan.configs);
  CHECK_EQ(again->comparisons.size(), plan.comparisons.size());
}

v1::Data FixedData() {
  v1::Data data;
  data.mutable_train()->set_sha256(Sha256Hex("train"));
  data.mutable_train()->set_token_count(20'000);
  data.mutable_valid()->set_sha256(Sha256Hex("valid"));
  data.mutable_valid()->set_token_count(1000);
  return data;
}

absl::Status CheckSweepFile(std::string_view bytes) {
  const absl::StatusOr<Node> root = ParseDocument(std::string(bytes));
  if (!root.ok()) return root.status();
  absl::StatusOr<v1::SweepSpec> spec = ReadSpec(*root, "sweep");
  if (!spec.ok()) return spec.status();
  *spec->mutable_data() = FixedData();
  const absl::StatusOr<Plan> plan = PlanSweep(*spec);
  if (!plan.ok()) {
    CHECK(!PathOf(plan.status()).empty()) << plan.status();
    return ErrorAt(LineOf(*root, PathOf(plan.status())), plan.status().message());
  }
  CheckCells(*plan);
  CheckPlansAgain(*plan);
  return absl::OkStatus();
}

}  // namespace
}  // namespace fairsweep

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const absl::Status status = fairsweep::CheckSweepFile(bytes);
  if (!status.ok()) fairsweep::CheckRefusal(status, bytes);
  return 0;
}
