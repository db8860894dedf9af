#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/line_protocol.h"
#include "worker/daemon/mapping_scanner.h"
#include "worker/daemon/step_counter.h"

namespace fairsweep {

// Reads a command's standard output, so that each metric ends on what the command last said of it:
// a point, or else an entry of AttemptEnding.unread. It knows no sweep's metric, since a run serves
// any that asks for it. Not thread-safe.
class ResultReader {
 public:
  // With the step of the checkpoint that the attempt starts from, if any.
  explicit ResultReader(std::optional<int64_t> resumed_at = std::nullopt) : steps_(resumed_at) {}

  // Takes any bytes. Only a loss that is not finite gives an ending.
  ParsedLine Read(std::string_view line);

  // For a command that has exited well: its last points, and always an ending.
  ParsedLine Finish();

 private:
  // What was last said of a name.
  struct Mention {
    PrintedMember::Kind kind = PrintedMember::Kind::kUnreadable;
    LineStart line;
    // Counts the mappings.
    int64_t order = 0;
    // The keys of the last mapping that gave it a point, if any has.
    std::shared_ptr<const std::string> keys;
    bool has_been_finite = false;
    bool is_of_validation = false;  // By the tag of some line.
  };

  // Adds what the mapping says to `parsed`.
  void ReadMapping(const PrintedMapping& mapping, ParsedLine& parsed);
  // Each member under the names that it counts for.
  std::map<std::string, const PrintedMember*> NameMembers(const PrintedMapping& mapping,
                                                          std::string_view split) const;
  std::optional<int64_t> StepOf(const PrintedMapping& mapping);
  int64_t AcrossEpochs(int64_t step, const PrintedMapping& mapping, const std::string& keys);
  void DoubtWhatIsMissing(const PrintedMapping& mapping, const std::string& keys);
  void AddNans(const std::vector<std::string>& names, ParsedLine& parsed);
  v1::AttemptEnding Conclude() const;

  MappingScanner scanner_;
  StepCounter steps_;
  // Of the keys that may count steps, the place of the best that the command has used.
  size_t step_key_ = std::numeric_limits<size_t>::max();
  // The last mapping that had both a step and an epoch, and the steps of the epochs before it if
  // each counted anew.
  struct {
    double epoch = std::numeric_limits<double>::infinity();
    int64_t step = 0;
    std::string keys;
    int64_t earlier_steps = 0;
  } epochs_;
  int64_t mapping_count_ = 0;
  std::map<std::string, Mention> mentions_;
};

}  // namespace fairsweep
