#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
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

// The classes of a training set. Errors are InvalidArgument; `files` are those of the examples.
class Labels {
 public:
  // Refuses a single class, and a stand-in for a missing value, such as "n/a", among numbers.
  static absl::StatusOr<Labels> Of(const std::vector<Example>& train, const Files& files);

  // In the order of their ids: numbers by value, then text by its bytes.
  const std::vector<std::string>& names() const { return names_; }

  // `label` is one of them.
  uint32_t IdOf(const std::string& label) const { return ids_.at(label); }

  // Tells of a class so small beside the largest that it may be a typing error or a row of totals.
  void PointOutRare(const std::vector<Example>& train, const Files& files,
                    const Notify& notify) const;

  // Refuses the first example whose label is none of them.
  absl::Status CheckKnown(const std::vector<Example>& examples, const Files& files) const;

  // Moves the last 5% of each class out of `train`, so that a table sorted by label splits as
  // fairly as any. A class of two or more gives at least one.
  absl::StatusOr<std::vector<Example>> HoldOut(std::vector<Example>& train) const;

  // The share of `examples`, which are not empty, that have their most common label.
  double MajorityShare(const std::vector<Example>& examples) const;

 private:
  std::vector<int64_t> Count(const std::vector<Example>& examples) const;

  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, uint32_t> ids_;
};

}  // namespace fairsweep::data
