#include <algorithm>
#include <format>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "client/render/listings.h"
#include "client/render/table.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

std::string ProcessTable(const v1::StackStatus& status) {
  Table table;
  for (const char* title : {"program", "state", "pid", "log"}) table.AddColumn(title);
  for (const v1::StackProcess& process : status.processes()) {
    table.AddRow({process.name(), process.running() ? "running" : "stopped",
                  process.running() ? absl::StrCat(process.pid()) : "-", process.log_file()});
  }
  return table.Render();
}

}  // namespace

std::string RenderStackStatus(const v1::StackStatus& status) {
  std::string warnings;
  for (const std::string& trouble : status.troubles()) {
    absl::StrAppend(&warnings, "warning: ", EscapeControls(trouble), "\n");
  }
  if (status.home().empty()) {
    return absl::StrCat("The server at ", EscapeControls(status.server_address()),
                        status.running() ? " answers.\n" : " does not answer.\n", warnings);
  }
  std::string text = status.running() ? "The local stack is up.\n" : "The local stack is down.\n";
  const auto running = std::ranges::count(status.processes(), true, &v1::StackProcess::running);
  if (running > 0 && running < status.processes_size()) {
    text = "Only part of the local stack is running; `fairsweep up` starts the rest.\n";
  }
  const auto add = [&](std::string_view label, std::string_view value) {
    if (!value.empty()) text += std::format("  {:<10}  {}\n", label, EscapeControls(value));
  };
  add("home", status.home());
  if (status.running()) {
    add("server", status.server_address());
    add("token file", status.token_file());
    add("database", status.database());
    for (const std::string& url : status.metrics_urls()) add("metrics", url);
  }
  if (std::ranges::any_of(status.processes(), &v1::StackProcess::running)) {
    absl::StrAppend(&text, "\n", ProcessTable(status));
  }
  return text + warnings;
}

}  // namespace fairsweep
