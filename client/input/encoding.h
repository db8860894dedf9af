#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/base/files.h"

namespace fairsweep {

// Passes some content to a sink from its start, each time that it is called, and stops at the
// sink's first error.
using ByteSource = std::function<absl::Status(const ByteSink&)>;

// Undoes what editors add, so that a text has the same bytes wherever it was saved: drops a
// byte-order mark, turns UTF-16 (with or without a mark) and UTF-32 into UTF-8, and turns
// CRLF into LF. Any other byte stays, valid UTF-8 or not, and binary data (which holds a NUL, as
// Git has it) keeps its CRLF too. The only error is for UTF-16 that is damaged.
absl::StatusOr<std::string> DecodeText(std::string bytes);

// The same in bounded memory, with several passes over `source`. Damaged UTF-16 is DataLoss.
absl::Status DecodeText(const ByteSource& source, const ByteSink& sink);

std::string FromWindows1252(std::string_view bytes);

// The offset of the first byte that is NUL or no part of valid UTF-8, or npos.
size_t FindNonText(std::string_view text);

// The line, from 1, that holds the byte at `offset`.
int LineAt(std::string_view text, size_t offset);

// Completes "the file is ...", for one that still has a NUL once it is decoded.
inline constexpr std::string_view kNoKnownText = "binary, or UTF-16 without a byte-order mark";

// Completes "the file is ...", if `start` is that of a format that people take for text or for a
// table: "compressed with gzip". Otherwise empty.
std::string_view BinaryFormat(std::string_view start);

}  // namespace fairsweep
