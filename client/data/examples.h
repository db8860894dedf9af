#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/data/sources.h"

namespace fairsweep::data {

// The names of a table's columns. An empty one is found by its usual names.
struct Columns {
  std::string text;
  std::string label;
};

// One row of a table. Neither string is empty.
struct Example {
  std::string text;
  // The same for every spelling: text in lower case, and a number in its shortest form.
  std::string label;
  // Its table's place in the list of files, and its line there.
  size_t file;
  int line;
};

// The rows of all `files`, in order. Errors are InvalidArgument, and name the file and the line.
absl::StatusOr<std::vector<Example>> ReadExamples(const Files& files, const Columns& columns,
                                                  const Notify& notify);

}  // namespace fairsweep::data
