#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "client/data/prepare.h"
#include "client/input/encoding.h"
#include "client/input/text_file.h"
#include "client/sweep_file/places.h"
#include "client/sweep_file/sweep_file.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

constexpr int64_t kLongestContext = 128;
constexpr int64_t kShortestContext = 8;
// A validation loss over fewer windows says little.
constexpr int64_t kWantedWindows = 16;
constexpr int64_t kTokensPerStep = 2048;

// Rotary positions keep the parameter counts alike whatever the context.
constexpr std::string_view kTemplate =
    R"(# Do two newer blocks beat a transformer of the same size, by more than seed noise?
# `fairsweep plan FILE` shows the grid; `fairsweep run FILE` trains it and prints the verdicts.
name: $0

data:
  # Relative to this file. The last 5% is held out, unless you add `valid: FILE`.
  train: $1

# What every cell shares. Move a key to `grid` to vary it.
recipe:
  context: $2  # tokens (bytes) that a model sees at once
  batch: $3  # sequences per optimizer step
  budget: $4  # training tokens per run: a first look. Rankings can change with more

# About 61K parameters each. A transformer's shape matters as much as its family at this size,
# so the baseline is the best of three.
architectures:
  wide:   {family: transformer, layers: 1, width: 56, ffn: 172, positions: rope}
  medium: {family: transformer, layers: 2, width: 40, ffn: 170, positions: rope}
  deep:   {family: transformer, layers: 3, width: 32, ffn: 165, positions: rope}
  routed: {family: routed, layers: 4, width: 64}
  gated:  {family: gated_ssm, layers: 3, width: 44, ffn: 75}

# Every architecture meets every combination. Widen it later: only new runs are trained.
grid:
  lr: [3e-3, 1e-2]  # each side is judged at its best rate
  # precision: [fp32, ternary]

bracket: true  # if the best rate is at an edge of that list, try the next one beyond it

seeds: {min: 3, max: 8}  # only the cells of an undecided verdict get more than three

compare:
  - {candidate: {architecture: routed}, against: {family: transformer}}
  - {candidate: {architecture: gated}, against: {family: transformer}}
)";

// A JSON string is also a YAML one, whatever it holds.
std::string ToYaml(const std::string& text) { return nlohmann::json(text).dump(); }

std::string PathFrom(const std::filesystem::path& sweep_file, const std::filesystem::path& corpus) {
  // Links among the folders are resolved, since ".." follows the real ones. A link to the corpus
  // itself keeps the name that the user knows.
  std::error_code error;
  const std::filesystem::path folder =
      relative(absolute(corpus).parent_path(), absolute(sweep_file).parent_path(), error);
  const std::string path =
      error ? absolute(corpus).string() : (folder / corpus.filename()).lexically_normal().string();
  return path.starts_with("~/") ? "./" + path : path;
}

// A folder may be written "texts/" or ".".
std::string NameFor(const std::filesystem::path& corpus) {
  std::error_code ignored;
  return SweepNameFor(is_directory(corpus, ignored) ? canonical(corpus, ignored) : corpus);
}

absl::StatusOr<int64_t> CountTokens(const std::filesystem::path& corpus,
                                    const std::filesystem::path& sweep_file) {
  ASSIGN_OR_RETURN(const std::vector<std::filesystem::path> files, ListFiles(corpus, {sweep_file}));
  int64_t bytes = 0;
  for (const std::filesystem::path& file : files) {
    RETURN_IF_ERROR(ReadTextFile(file, [&](std::string_view piece) {
      bytes += std::ssize(piece);
      return absl::OkStatus();
    }));
  }
  if (bytes == 0) return absl::InvalidArgumentError(corpus.string() + " is empty");
  return bytes;
}

int64_t ContextFor(int64_t tokens) {
  int64_t context = kLongestContext;
  while (context > kShortestContext && data::HeldOutTokens(tokens) < kWantedWindows * context) {
    context /= 2;
  }
  return context;
}

// At most about ten passes, after which a small corpus is only being memorised.
int64_t BudgetFor(int64_t tokens) {
  return std::clamp<int64_t>(tokens / 1000 * 10'000, 50'000, 1'000'000);
}

}  // namespace

absl::StatusOr<std::string> StarterSweep(const std::filesystem::path& corpus,
                                         const std::filesystem::path& sweep_file) {
  ASSIGN_OR_RETURN(const int64_t tokens, CountTokens(corpus, sweep_file));
  const int64_t context = ContextFor(tokens);
  if (data::HeldOutTokens(tokens) <= context) {
    return absl::InvalidArgumentError(absl::StrCat(
        corpus.string(), " is too short to train on: it holds ", Plural(tokens, "byte")));
  }
  const std::string path = PathFrom(sweep_file, corpus);
  if (FindNonText(path) != std::string::npos) {
    return absl::InvalidArgumentError(
        absl::StrCat("a sweep file cannot name ", Quote(path), ", which is not UTF-8; rename it"));
  }
  return absl::Substitute(kTemplate, ToYaml(NameFor(corpus)), ToYaml(path), context,
                          kTokensPerStep / context, FormatCount(BudgetFor(tokens)));
}

}  // namespace fairsweep
