#pragma once

#include "client/import/load.h"
#include "common/base/numbers.h"
#include "common/planning/selector.h"
#include "tests/support/must.h"
#include "tests/support/temp_folder.h"

namespace fairsweep::importer {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class ImportTest : public testing::Test {
 protected:
  absl::StatusOr<Draft> Try(std::string_view table) {
    options_.path = folder_.Write("runs.csv", table);
    return Load(options_);
  }

  Draft Read(std::string_view table) { return Must(Try(table)); }

  std::string Refusal(std::string_view table) {
    const absl::Status status = Try(table).status();
    EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument) << table;
    return std::string(status.message());
  }

  void Claim(std::string_view text) { options_.claims = folder_.Write("claims.yaml", text); }

  TempFolder folder_;
  Options options_{.metric = "loss", .by = {"model"}, .seed = "seed"};
};

// Each run as "a 1e-3 #0 2.5", with its state where it has no value.
inline std::vector<std::string> Runs(const Draft& draft) {
  std::vector<std::string> runs;
  for (const v1::Run& run : draft.request.runs()) {
    std::string& text = runs.emplace_back();
    for (const std::string& axis : AxisNames(draft.request.spec())) {
      const std::string* value = ValueOn(draft.request.cells(run.cell_index()), axis);
      absl::StrAppend(&text, value == nullptr ? "-" : *value, " ");
    }
    absl::StrAppend(&text, "#", run.seed(), " ",
                    run.has_value() ? FormatReal(run.value()) : v1::RunState_Name(run.state()));
  }
  return runs;
}

}  // namespace fairsweep::importer
