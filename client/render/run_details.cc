#include "client/render/run_details.h"

#include <format>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/render/table.h"
#include "client/render/words.h"
#include "common/base/crypto.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/surroundings/invocation.h"
#include "common/surroundings/parts.h"

namespace fairsweep {
namespace {

// A label, and items with commas between, folded to the width of a terminal.
std::string LabelledLines(std::string_view label, const std::vector<std::string>& items) {
  constexpr size_t kLabelWidth = 14;
  constexpr int kWidth = 100;
  if (items.empty()) return "";
  std::string text;
  std::string line = std::format("  {:<{}}", label, kLabelWidth - 2);
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string item = EscapeControls(items[i]) + (i + 1 < items.size() ? "," : "");
    if (i > 0 && DisplayWidth(line) + DisplayWidth(item) >= kWidth) {
      absl::StrAppend(&text, std::exchange(line, std::string(kLabelWidth, ' ')), "\n");
    }
    absl::StrAppend(&line, " ", item);
  }
  return absl::StrCat(text, line, "\n");
}

std::string Abridged(const std::string& value) {
  constexpr size_t kDigits = 12;
  return IsSha256Hex(value) ? value.substr(0, kDigits) : value;
}

std::vector<std::string> PairsIn(const nlohmann::json& config, const char* key) {
  std::vector<std::string> pairs;
  const nlohmann::json entries = config.value(key, nlohmann::json::object());
  for (const auto& [name, entry] : entries.items()) {
    const nlohmann::json value = entry.contains("sha256") ? entry["sha256"] : entry;
    pairs.push_back(name + " " + (value.is_string() ? Abridged(value) : value.dump()));
  }
  return pairs;
}

template <typename Words>
std::string ShellLine(const Words& words) {
  return EscapeControls(absl::StrJoin(
      words, " ", [](std::string* out, const std::string& word) { out->append(ShellWord(word)); }));
}

std::vector<Detail> DetailsOf(const v1::Surroundings& surroundings) {
  constexpr int kMostFiles = 20;
  std::vector<Detail> details;
  for (const auto& [name, part] : surroundings.parts()) {
    std::vector<std::string> items;
    for (const auto& [item, value] : PartItems(part.items().begin(), part.items().end())) {
      if (IsSha256Hex(value) && name != kVariablesPart && part.items_size() > kMostFiles) {
        items = {absl::StrCat(part.items_size() == kMaxPartItems ? "at least " : "",
                              Plural(part.items_size(), "file"), " ", Abridged(part.digest()))};
        break;
      }
      items.emplace_back(
          absl::StripAsciiWhitespace(name == kVariablesPart ? item : item + " " + Abridged(value)));
    }
    if (part.digest() == kAnyDigest) items = {"not watched"};
    details.push_back({name, std::move(items)});
  }
  std::ranges::sort(details, {}, &Detail::label);
  return details;
}

// A long label gets a line of its own.
std::string DetailLines(const std::vector<Detail>& details) {
  std::string text;
  for (const auto& [label, items] : details) {
    if (items.empty()) continue;
    const bool is_long = label.size() > 12 || !IsPrintable(label);
    if (is_long) absl::StrAppend(&text, "  ", EscapeControls(label), "\n");
    text += LabelledLines(is_long ? "" : label, items);
  }
  return text;
}

std::string InFull(const v1::OtherResult& result) {
  if (!result.has_value()) return EnumWords(result.state());
  return absl::StrCat(EscapeControls(result.metric()), " ", FormatReal(result.value()));
}

}  // namespace

std::string DescribeDevice(const v1::Device& device) {
  return absl::StrCat(device.kind(), ": ", device.name(),
                      device.kernels().empty() ? "" : ", " + device.kernels() + " kernels");
}

std::string DescribeRevision(const v1::Revision& revision) {
  return revision.commit() + (revision.dirty() ? " with uncommitted changes (dirty)" : "");
}

std::vector<Detail> ConfigurationOf(const v1::GetRunResponse& found) {
  std::vector<Detail> details;
  if (!found.run().unlike().empty()) details.push_back({"differs in", {found.run().unlike()}});
  nlohmann::json config =
      nlohmann::json::parse(found.config_json(), nullptr, /*allow_exceptions=*/false);
  if (!config.is_object()) return details;
  if (config.contains("command")) {
    config["seed"] = found.run().seed();
    details.push_back({"command", {ShellLine(Invocation::Of(config).arguments)}});
  } else if (config.contains("family")) {
    details.push_back({"family", {config.value("family", "")}});
  }
  for (const char* key : {"options", "recipe", "environment", "read_metrics", "files", "data"}) {
    details.push_back({key, PairsIn(config, key)});
  }
  return details;
}

std::vector<Detail> OriginOf(const v1::Attempt& attempt) {
  std::vector<Detail> details;
  if (attempt.has_revision()) {
    details.push_back({"git commit", {DescribeRevision(attempt.revision())}});
  }
  if (!attempt.worker().empty()) {
    details.push_back({"hardware", {DescribeDevice(attempt.device())}});
    details.push_back({"worker", {attempt.worker(), "fairsweep " + attempt.worker_version()}});
  }
  std::ranges::move(DetailsOf(attempt.surroundings()), std::back_inserter(details));
  return details;
}

Table AttemptTable(const v1::GetRunResponse& found, absl::TimeZone zone) {
  Table table;
  table.AddColumn("attempt", Table::Align::kRight);
  for (const char* title :
       {"sweep", "state", "worker", "started", "took", "on the CPU", "resumed at", "error"}) {
    table.AddColumn(title);
  }
  for (const v1::Attempt& attempt : found.attempts()) {
    const absl::Time start = FromProto(attempt.start_time());
    table.AddRow({absl::StrCat(attempt.number()), attempt.sweep_id(), EnumWords(attempt.state()),
                  attempt.worker(), absl::FormatTime("%Y-%m-%d %H:%M", start, zone),
                  attempt.has_end_time() ? FormatSpan(FromProto(attempt.end_time()) - start) : "",
                  attempt.has_cpu_seconds() ? FormatSpan(absl::Seconds(attempt.cpu_seconds())) : "",
                  attempt.has_resumed_from_step() ? absl::StrCat(attempt.resumed_from_step()) : "",
                  Headline(attempt.error(), 300)});
  }
  return table;
}

std::string RenderRunDetails(const v1::GetRunResponse& found, absl::TimeZone zone) {
  const v1::Run& run = found.run();
  std::string text = absl::StrCat("Run ", ShortRunId(run.id()), " of sweep ", run.sweep_id(), " (",
                                  DescribeRun(run), "): ", EnumWords(run.state()),
                                  run.has_value() ? ", " + FormatReal(run.value()) : "", "\n");
  text += DetailLines(ConfigurationOf(found));
  if (found.attempts().empty()) return text + "\nIt has had no attempt.\n";
  const auto counted = std::ranges::find(found.attempts(), run.attempt(), &v1::Attempt::number);
  const v1::Attempt& attempt =
      counted == found.attempts().end() ? *found.attempts().rbegin() : *counted;
  return absl::StrCat(text, "\n", AttemptTable(found, zone).Render(), "\nWhat made attempt ",
                      attempt.number(), ":\n", DetailLines(OriginOf(attempt)));
}

std::string RenderCheckout(const v1::CheckoutResult& checkout, const v1::Revision& revision) {
  std::string variables;
  for (const auto& [name, value] :
       PartItems(checkout.environment().begin(), checkout.environment().end())) {
    absl::StrAppend(&variables, name, "=", ShellWord(value), " ");
  }
  return absl::StrCat(
      "Wrote ", Plural(checkout.files_size(), "shipped file"), " of run ",
      ShortRunId(checkout.run_id()),
      revision.commit().empty() ? ""
                                : ", which was trained at git commit " + DescribeRevision(revision),
      ". Its command:\n  cd ", EscapeControls(ShellWord(checkout.folder()) + " && " + variables),
      ShellLine(checkout.command()), "\n");
}

std::string RenderReproduction(const v1::Reproduction& reproduction, std::string_view error) {
  std::string text =
      absl::StrCat("Run ", ShortRunId(reproduction.run_id()),
                   reproduction.agrees() ? " is reproduced.\n" : " is not reproduced.\n",
                   LabelledLines("stored", {InFull(reproduction.stored())}),
                   LabelledLines("now", {InFull(reproduction.again())}));
  if (!error.empty()) text += LabelledLines("error", {Headline(error, 300)});
  if (reproduction.tolerance() > 0) {
    text += LabelledLines("allowed",
                          {std::format("{:.2g}% for rounding", 100 * reproduction.tolerance())});
  }
  for (const std::string& difference : reproduction.differences()) {
    text += LabelledLines("changed", {difference});
  }
  if (!reproduction.agrees() && reproduction.differences().empty()) {
    text +=
        "Nothing that fairsweep records has changed. Does the program read a file that no "
        "argument names, and does the seed reach every source of chance?\n";
  }
  return text + "The stored result still counts.\n";
}

}  // namespace fairsweep
