#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/output/line_protocol.h"
#include "worker/daemon/output/mapping_scanner.h"
#include "worker/daemon/output/prose_scanner.h"

namespace fairsweep {

// Gives a command's lines steps under which the server's rules do what the command means: each
// metric's last value is the one at its highest step, a curve keeps its best point, and each
// checkpoint is later than the last. Not thread-safe.
class StepCounter {
 public:
  // With the step of the checkpoint that the attempt starts from, if any.
  explicit StepCounter(std::optional<int64_t> resumed_at)
      : resumed_at_(resumed_at.value_or(-1)), last_checkpoint_(resumed_at_) {}

  // Sets the step of each point. A line with no step gets the highest so far, or the next if one of
  // its metrics has that already. A line whose metrics have all reached its step comes after them.
  // Any other point whose step would go backwards comes after its metric's last, which after a
  // resume may be an inherited one.
  void Assign(ParsedLine& line);

  // The step for a checkpoint, up to which the next attempt inherits points.
  int64_t AssignCheckpoint(std::optional<int64_t> given);

 private:
  struct LastPoint {
    int64_t step;
    // As they were printed. Unknown if it is inherited.
    std::optional<double> value;
    std::optional<int64_t> own_step;
  };

  LastPoint LastOf(const std::string& name) const;
  bool ComesAfterItsMetrics(const ParsedLine& line) const;

  int64_t resumed_at_;
  int64_t last_checkpoint_;
  int64_t highest_ = 0;
  int64_t highest_made_up_ = 0;  // Of the steps that are not the command's own.
  std::unordered_map<std::string, LastPoint> last_points_;  // MetricQuota bounds its size.
};

// Reads a command's standard output, so that each metric ends on what the command last said of it:
// a point, or else an entry of AttemptEnding.unread. It knows no sweep's metric, since a run serves
// any that asks for it. Not thread-safe.
class ResultReader {
 public:
  // With the step of the checkpoint that the attempt starts from, if any.
  explicit ResultReader(std::optional<int64_t> resumed_at = std::nullopt, ProseScanner prose = {})
      : prose_(std::move(prose)), steps_(resumed_at) {}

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
  ProseScanner prose_;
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
