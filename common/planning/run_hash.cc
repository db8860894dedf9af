#include "common/planning/run_hash.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"

namespace fairsweep {
namespace {

// The JSON library's own output for numbers is not promised to stay the same; to_chars's is.
void AppendReal(double value, std::string& out) {
  std::array<char, 512> buffer{};
  const auto format =
      value == std::floor(value) ? std::chars_format::fixed : std::chars_format::scientific;
  out.append(buffer.data(),
             std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr);
}

void AppendCanonical(const nlohmann::json& json, std::string& out) {
  if (json.is_number_float()) {
    AppendReal(json.get<double>(), out);
  } else if (json.is_structured()) {
    out += json.is_object() ? '{' : '[';
    const char* separator = "";
    for (const auto& [key, value] : json.items()) {  // An object keeps its keys sorted.
      out += std::exchange(separator, ",");
      if (json.is_object()) absl::StrAppend(&out, nlohmann::json(key).dump(), ":");
      AppendCanonical(value, out);
    }
    out += json.is_object() ? '}' : ']';
  } else {
    out += json.dump();
  }
}

}  // namespace

RunHasher::RunHasher(const nlohmann::json& config, int numerics_version)
    : prefix_("fairsweep run 1\n") {
  AppendCanonical(config, prefix_);
  absl::StrAppend(&prefix_, "\nnumerics ", numerics_version, "\n");
}

std::string RunHasher::Hash(int64_t seed) const {
  return Sha256Hex(absl::StrCat(prefix_, "seed ", seed, "\n"));
}

std::optional<StageOne> StageOneOf(const nlohmann::json& config, int numerics_version) {
  const auto recipe = config.find("recipe");
  if (config.contains("command") || recipe == config.end() || !recipe->contains("stage1_steps")) {
    return std::nullopt;
  }
  nlohmann::json first = config;
  first["recipe"].erase("stage2_lr");
  for (const char* key : {"corrupted", "test"}) {  // Only the last step reads these.
    if (first.contains("data")) first["data"].erase(key);
  }
  return StageOne{RunHasher(first, numerics_version), recipe->at("stage1_steps").get<int64_t>()};
}

}  // namespace fairsweep
