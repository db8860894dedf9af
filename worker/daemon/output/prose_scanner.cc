#include "worker/daemon/output/prose_scanner.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"

namespace fairsweep {

absl::StatusOr<ProseScanner> ProseScanner::Of(const nlohmann::json& patterns) {
  ProseScanner scanner;
  for (const auto& [name, pattern] : patterns.items()) {
    ASSIGN_OR_RETURN(scanner.patterns_[name], MetricPattern::Compile(pattern.get<std::string>()));
  }
  return scanner;
}

std::optional<PrintedMapping> ProseScanner::Scan(std::string_view line) {
  using Kind = MetricPattern::Reading::Kind;
  if (patterns_.empty()) return std::nullopt;
  const std::string text = WithoutColours(line);
  PrintedMapping mapping;
  for (const auto& [name, pattern] : patterns_) {
    const MetricPattern::Reading reading = pattern.Read(text);
    if (reading.kind == Kind::kNothing) continue;
    if (!mapping.line) {
      mapping.line = std::make_shared<const std::string>(ToStorableText(text, kMaxUnreadLineBytes));
    }
    PrintedMember member = {.key = name, .number = reading.number, .line = mapping.line};
    if (reading.kind == Kind::kNumber) member.kind = PrintedMember::Kind::kNumber;
    if (std::ranges::count(kStepKeys, name) > 0) {
      steps_[name] = std::move(member);
    } else {
      mapping.members.push_back(std::move(member));
    }
  }
  if (mapping.members.empty()) return std::nullopt;
  for (const auto& [name, step] : steps_) mapping.members.push_back(step);
  return mapping;
}

}  // namespace fairsweep
