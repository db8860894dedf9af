// Takes a file's bytes to a table, and on to an import of its "loss" by "model", "lr" and "seed".
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/import/load.h"
#include "client/import/roles.h"
#include "client/input/encoding.h"
#include "client/tables/read_table.h"
#include "client/tables/text.h"
#include "common/planning/plan.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/refusal.h"

namespace fairsweep {
namespace {

using tables::Table;

void CheckText(std::string_view text) {
  // JSON can escape a NUL.
  CHECK_EQ(FindNonText(absl::StrReplaceAll(text, {{std::string_view("\0", 1), " "}})),
           std::string_view::npos);
  CHECK_EQ(tables::Trim(text), text);
}

void CheckShape(const Table& table) {
  CHECK(!table.rows.empty());
  for (const std::string& name : table.columns) CheckText(name);
  size_t reachable = 0;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    const size_t before = reachable;
    for (size_t column = 0; column < table.columns.size(); ++column) {
      reachable += table.rows.At(row, column).empty() ? 0 : 1;
    }
    CHECK_GT(reachable, before) << "an empty row";
    CHECK_GE(table.rows.LineOf(row), table.header_line);
  }
  table.rows.ForEachField([&](std::string_view text) {
    CheckText(text);
    --reachable;
  });
  CHECK_EQ(reachable, 0U) << "a field lies in no column";
}

// The table under plain names, behind a column that keeps any row from passing for filler.
std::string Write(const Table& table, bool as_json) {
  std::string text = as_json ? "{}\n" : "row";
  for (size_t column = 0; column < table.columns.size() && !as_json; ++column) {
    absl::StrAppend(&text, ";c", column);
  }
  for (size_t row = 0; row < table.rows.size(); ++row) {
    absl::StrAppend(&text, "\n", as_json ? "{\"row\":" : "", row);
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const std::string_view field = table.rows.At(row, column);
      text += as_json ? absl::StrCat(",\"c", column, "\":", nlohmann::json(field).dump())
                      : absl::StrCat(";\"", absl::StrReplaceAll(field, {{"\"", "\"\""}}), "\"");
    }
    if (as_json) text += "}";
  }
  return text;
}

void CheckReadsBack(const Table& table, bool as_json) {
  const std::string text = Write(table, as_json);
  // CSV has no escape for these.
  if (text.find_first_of(std::string_view("\r\0", 2)) != std::string::npos) return;
  const absl::StatusOr<Table> again =
      tables::ReadTable(text, std::vector<std::string>{"row", "c0"});
  CHECK_OK(again);
  CHECK_EQ(again->rows.size(), table.rows.size());
  for (size_t row = 0; row < table.rows.size(); ++row) {
    for (size_t column = 0; column < table.columns.size(); ++column) {
      CHECK_EQ(again->rows.At(row, column + 1), table.rows.At(row, column));
    }
  }
}

// No run is made up, and the server would take them all.
void CheckDraft(importer::Draft draft, const Table& table) {
  CHECK_LE(static_cast<size_t>(draft.request.runs_size()),
           table.rows.size() * table.columns.size());
  for (const v1::Run& run : draft.request.runs()) {
    CHECK_EQ(run.has_value(), run.state() == v1::RUN_STATE_SUCCEEDED);
    CHECK_EQ(run.has_value(), run.error().empty());
  }
  for (const std::string& note : draft.notes) CHECK_EQ(FindNonText(note), std::string_view::npos);
  draft.request.mutable_spec()->set_name("fuzz");
  draft.request.mutable_spec()->mutable_judging()->set_goal(v1::GOAL_MINIMIZE);
  CHECK_OK(PlanImport(draft.request));
}

absl::Status CheckFile(std::string_view bytes) {
  const importer::Options options{.metric = "loss",
                                  .by = {"model", "lr"},
                                  .seed = "seed",
                                  .duplicates = importer::Duplicates::kMean};
  const absl::StatusOr<Table> table =
      tables::ReadTable(std::string(bytes), importer::WantedColumns(options));
  if (!table.ok()) return table.status();
  CheckShape(*table);
  for (const bool as_json : {false, true}) CheckReadsBack(*table, as_json);
  const absl::StatusOr<importer::Draft> draft = DraftFromTable(std::string(bytes), options);
  if (draft.ok()) CheckDraft(*draft, *table);
  return draft.status();
}

}  // namespace
}  // namespace fairsweep

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const absl::Status status = fairsweep::CheckFile(bytes);
  if (!status.ok()) fairsweep::CheckRefusal(status, bytes);
  return 0;
}
