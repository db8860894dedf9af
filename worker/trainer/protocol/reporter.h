// The trainer's half of the line protocol.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

namespace fairsweep::trainer {

using Metrics = std::vector<std::pair<std::string, double>>;

struct DeviceDescription {
  std::string device;   // What a run would name: "cpu", "cuda:0".
  std::string name;     // The hardware, for people.
  std::string no_gpu;   // With the CPU of a build that has CUDA: why that finds no GPU.
  std::string kernels;  // For the CPU: those that are chosen.
};

// The shortest text that reads back as `value`. NaN and infinities are spelled as in Python's JSON.
std::string FormatReal(double value);

// Each call writes one line and flushes it. Not thread-safe.
class Reporter {
 public:
  explicit Reporter(std::ostream& out) : out_(&out) {}

  void Describe(const std::vector<DeviceDescription>& devices);
  void Report(int64_t step, const Metrics& metrics);
  // `name` is of a finished folder or file in the run's folder for checkpoints.
  void Checkpoint(int64_t step, const std::string& name);
  void Weights(int64_t step, const std::string& name);
  // `text` is one line, and not a JSON object.
  void Log(const std::string& text);

  // Every run ends with exactly one of these, unless a signal stops it.
  void Done();
  void Halted(int64_t step);
  void Error(const std::string& cause);

 private:
  void WriteLine(const std::string& line);

  std::ostream* out_;
};

}  // namespace fairsweep::trainer
