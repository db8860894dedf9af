#include "worker/trainer/protocol/reporter.h"

#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/architectures/conventions.h"

namespace fairsweep::trainer {
namespace {

// An error may quote bytes that are not UTF-8, and must still be reported.
std::string Dump(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::string FormatReal(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

void Reporter::Describe(const std::vector<DeviceDescription>& devices) {
  nlohmann::ordered_json line = {{"numerics_version", kNumericsVersion}};
  for (const auto& [device, name, no_gpu, kernels] : devices) {
    line["devices"].push_back({{"device", device}, {"name", name}});
    if (!no_gpu.empty()) line["devices"].back()["no_gpu"] = no_gpu;
    if (!kernels.empty()) line["devices"].back()["kernels"] = kernels;
  }
  WriteLine(Dump(line));
}

void Reporter::Report(int64_t step, const Metrics& metrics) {
  // Written by hand because nlohmann::json would turn NaN and both infinities into null.
  std::string line = R"({"step":)" + std::to_string(step);
  for (const auto& [name, value] : metrics) line += "," + Dump(name) + ":" + FormatReal(value);
  WriteLine(line + "}");
}

void Reporter::Checkpoint(int64_t step, const std::string& name) {
  WriteLine(Dump({{"step", step}, {"checkpoint", name}}));
}

void Reporter::Weights(int64_t step, const std::string& name) {
  WriteLine(Dump({{"step", step}, {"weights", name}}));
}

void Reporter::Log(const std::string& text) { WriteLine(text); }

void Reporter::Halted(int64_t step) { WriteLine(Dump({{"step", step}, {"halted", true}})); }

void Reporter::Done() { WriteLine(Dump({{"done", true}})); }

void Reporter::Error(const std::string& cause) { WriteLine(Dump({{"error", cause}})); }

void Reporter::WriteLine(const std::string& line) { *out_ << line + "\n" << std::flush; }

}  // namespace fairsweep::trainer
