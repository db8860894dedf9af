// Takes a sweep file's bytes as far as a plan. Fixed corpora stand in for the file's `data`, so no
// path that the input names is opened.
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "absl/log/check.h"
#include "absl/strings/numbers.h"
#include "client/input/data_reader.h"
#include "client/input/document.h"
#include "client/input/encoding.h"
#include "client/input/source_error.h"
#include "client/input/spec_reader.h"
#include "common/planning/plan.h"
#include "common/planning/spec_error.h"
#include "tests/fuzz/fuzzer.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep {
namespace {

// A refusal is text that starts with a line of the file.
void CheckRefusal(const absl::Status& error, std::string_view bytes) {
  CHECK(absl::IsInvalidArgument(error)) << error;
  const std::string_view message = error.message();
  CHECK_EQ(FindNonText(message), std::string_view::npos) << error;
  int line = 0;
  CHECK(absl::SimpleAtoi(message.substr(0, message.find(": ")), &line)) << error;
  CHECK_GE(line, 1) << error;
  CHECK_LE(line, 1 + std::ranges::count(bytes, '\n') + std::ranges::count(bytes, '\r')) << error;
}

// What the planner lets through must not fail hours later on a worker. A refusal throws.
void CheckTrainerAccepts(nlohmann::json config) {
  for (const char* corpus : {"train", "valid"}) config["data"][corpus]["path"] = corpus;
  trainer::ParseRun(config.dump());
}

void CheckCells(const Plan& plan) {
  CHECK(!plan.cells.empty());
  CHECK_EQ(plan.cells.size(), plan.configs.size());
  const int64_t runs = std::ssize(plan.cells) * plan.spec.seeds().list().values_size();
  CHECK(runs >= 1 && runs <= kMaxRunsPerSweep) << runs;
  std::set<std::map<std::string, std::string>> places;
  for (const v1::Cell& cell : plan.cells) {
    CHECK_EQ(cell.index(), std::ssize(places));
    CHECK(places.emplace(cell.axes().begin(), cell.axes().end()).second) << "two cells look alike";
    CHECK_GE(cell.steps(), 1);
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
  CHECK_EQ(again->verdict_count, plan.verdict_count);
}

absl::Status CheckSweepFile(std::string_view bytes) {
  static const v1::Data kData =
      DescribeCorpora({.train = std::string(20'000, 't'), .valid = std::string(1000, 'v')});
  const absl::StatusOr<Node> root = ParseDocument(std::string(bytes));
  if (!root.ok()) return root.status();
  absl::StatusOr<v1::SweepSpec> spec = ReadSpec(*root, "sweep");
  if (!spec.ok()) return spec.status();
  *spec->mutable_data() = kData;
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
