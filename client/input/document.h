#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/planning/values.h"

namespace fairsweep {

// One value of a YAML or JSON document, with its aliases and merges resolved.
struct Node {
  enum class Kind : uint8_t { kNull, kScalar, kList, kMapping };

  bool is(Kind other) const { return kind == other; }

  // The value of a mapping's key, or null if there is none.
  const Node* Find(std::string_view name) const;

  Kind kind = Kind::kNull;
  // From 1. For a value in a mapping, the line of its key.
  int line = 1;
  // Set for a value in a mapping.
  std::string key;
  // A scalar as written, without its quotes: "1E-3" stays "1E-3".
  std::string text;
  // The items of a list or the values of a mapping, in the file's order.
  std::vector<Node> children;
  // Whether a scalar was written as text, and not bare.
  bool is_quoted = false;
};

// The line of the deepest part of `path` that `root` has.
int LineOf(const Node& root, const SpecPath& path);

// Errors in a user's file read "FILE:LINE: cause", which editors can jump to. Code that reads
// content knows the line, and the code that opened the file adds the rest.

// InvalidArgument, as "LINE: cause". Lines count from 1.
absl::Status ErrorAt(int line, std::string_view cause);

// Completes an error of ErrorAt.
absl::Status InFile(const std::filesystem::path& file, const absl::Status& error);

// Whether `status` came from InFile, and so should start its line of output.
bool StartsWithLocation(const absl::Status& status);

// Reads the one YAML or JSON document in a file's bytes, in any encoding that DecodeText knows.
// Errors come from ErrorAt.
absl::StatusOr<Node> ParseDocument(std::string bytes);

}  // namespace fairsweep
