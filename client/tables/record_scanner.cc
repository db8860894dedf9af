#include "client/tables/record_scanner.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/input/source_error.h"
#include "client/tables/text.h"

namespace fairsweep::tables {

absl::Status RecordScanner::Next(std::vector<std::string_view>& fields) {
  fields.clear();
  unescaped_.clear();
  const std::string_view start = rest_;
  const int first_line = line_;
  while (true) {
    SkipPadding();
    std::string_view field;
    if (!dialect_.quoting || !rest_.starts_with('"')) {
      field = TakePlain();
    } else if (absl::Status status = TakeQuoted(field); !status.ok()) {
      rest_ = start.substr(std::min(start.find('\n'), start.size() - 1) + 1);
      line_ = first_line + 1;
      return status;
    }
    fields.push_back(Trim(field));
    if (rest_.empty()) return absl::OkStatus();
    const char end = rest_.front();
    rest_.remove_prefix(1);
    if (end == '\n') {
      ++line_;
      return absl::OkStatus();
    }
  }
}

void RecordScanner::SkipPadding() {
  while (!AtFieldEnd() && (rest_.front() == ' ' || rest_.front() == '\t')) rest_.remove_prefix(1);
}

bool RecordScanner::AtFieldEnd() const {
  return rest_.empty() || rest_.front() == dialect_.separator || rest_.front() == '\n';
}

std::string_view RecordScanner::TakePlain() {
  const std::string_view start = rest_;
  while (!AtFieldEnd()) rest_.remove_prefix(1);
  return start.substr(0, start.size() - rest_.size());
}

absl::Status RecordScanner::TakeQuoted(std::string_view& field) {
  const int opening_line = line_;
  size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) return ErrorAt(opening_line, "a quote is never closed");
  field = rest_.substr(1, close - 1);
  rest_.remove_prefix(close + 1);
  line_ += static_cast<int>(std::ranges::count(field, '\n'));
  SkipPadding();
  if (!AtFieldEnd()) {
    return ErrorAt(opening_line, absl::StrCat("text follows a field's closing quote on line ",
                                              line_, "; a quote inside quotes is written twice"));
  }
  if (absl::StrContains(field, '"')) {
    field = unescaped_.emplace_back(absl::StrReplaceAll(field, {{"\"\"", "\""}}));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep::tables
