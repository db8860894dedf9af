#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

struct Dialect {
  char separator = ',';
  // Whether a field that starts with a quote is quoted as in RFC 4180. Any other quote is text.
  bool quoting = true;
};

// Cuts text from DecodeTable into records of fields. The text must outlive it.
class RecordScanner {
 public:
  // `line` is the number of the text's first line.
  RecordScanner(std::string_view text, int line, Dialect dialect)
      : rest_(text), line_(line), dialect_(dialect) {}

  bool done() const { return rest_.empty(); }

  // The text that is left, and the line that it starts on.
  std::string_view rest() const { return rest_; }
  int line() const { return line_; }

  // The fields are trimmed, and valid until the next call. An error comes from ErrorAt, and the
  // next call then starts on the line after this record's first.
  absl::Status Next(std::vector<std::string_view>& fields);

 private:
  void SkipPadding();
  bool AtFieldEnd() const;
  std::string_view TakePlain();
  absl::Status TakeQuoted(std::string_view& field);

  std::string_view rest_;
  int line_;
  Dialect dialect_;
  // Holds the record's fields that had doubled quotes.
  std::deque<std::string> unescaped_;
};

// Reads CSV, TSV and their kin, from DecodeTable's text. Errors come from ErrorAt.
absl::StatusOr<Table> ReadDelimited(std::string_view text, std::span<const std::string> wanted);

}  // namespace fairsweep::tables
