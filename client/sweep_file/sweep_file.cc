#include "client/sweep_file/sweep_file.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/data/prepare.h"
#include "client/input/document.h"
#include "client/sweep_file/places.h"
#include "client/sweep_file/python_source.h"
#include "client/sweep_file/shapes.h"
#include "client/sweep_file/spec_reader.h"
#include "client/sweep_file/wandb.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/plan.h"
#include "common/planning/values.h"

namespace fairsweep {
namespace {

constexpr size_t kMaxSweepFileBytes = size_t{1} << 20;
constexpr std::string_view kCorpusHint =
    "\nIf this is a corpus, `fairsweep init` writes a sweep file for it.";

// The size is checked while reading, since the file may be a pipe.
absl::StatusOr<std::string> ReadSweepBytes(const std::filesystem::path& path) {
  std::string bytes;
  const absl::Status read =
      ReadFileInPieces(path == "-" ? "/dev/stdin" : path, [&](std::string_view piece) {
        bytes.append(piece);
        if (bytes.size() <= kMaxSweepFileBytes) return absl::OkStatus();
        return InFile(path,
                      ErrorAt(1, absl::StrCat("a sweep file holds at most 1 MiB", kCorpusHint)));
      });
  if (read.ok()) return bytes;
  return StartsWithLocation(read) ? read : absl::InvalidArgumentError(read.message());
}

absl::Status LocatePlanError(const absl::Status& error, const Node& root, const v1::Data& data) {
  SpecPath path = PathOf(error);
  std::string cause(error.message());
  if (path.size() >= 2 && path[0] == "data" && (path[1] == "train" || path[1] == "valid") &&
      data.has_train() && !data.has_classification() &&
      FindGiven(*root.Find("data"), "valid") == nullptr) {
    // The user wrote one file, and would not recognise the sizes of its parts.
    absl::StrAppend(&cause, " (with no 'valid', the last 5% of the ",
                    data.train().token_count() + data.valid().token_count(),
                    " tokens of 'train' is held out)");
    path = {"data", "train"};
  }
  return ErrorAt(LineOf(root, path), cause);
}

absl::Status StageArchitecture(const Node& node, const Places& places, data::Staging& staging,
                               v1::Architecture& architecture) {
  if (const Node* frozen = FindFrozenEmbedding(node)) {
    const std::string what = absl::StrCat("architectures.", node.key, ".embedding");
    ASSIGN_OR_RETURN(const std::filesystem::path place, places.ReadPath(*frozen, what));
    ASSIGN_OR_RETURN(*architecture.mutable_frozen_embedding(),
                     At(*frozen, what, data::StageFrozenEmbedding(place, staging)));
  }
  return ShipFiles(node, places.folder(), staging, architecture);
}

absl::StatusOr<v1::SweepSpec> Interpret(std::string bytes, const std::filesystem::path& path,
                                        data::Staging& staging, const data::Notify& notify) {
  ASSIGN_OR_RETURN(const Node root, ParseDocument(std::move(bytes)));
  if (IsWandbSweep(root)) {
    return ErrorAt(
        1, "this is a Weights & Biases sweep file; `fairsweep init --from FILE` converts it");
  }
  ASSIGN_OR_RETURN(
      v1::SweepSpec spec,
      ReadSpec(root, SweepNameFor(path == "-" ? std::filesystem::current_path() : path)));
  const Places places(path, notify);
  for (v1::Architecture& architecture : *spec.mutable_architectures()) {
    const Node& node = *root.Find("architectures")->Find(architecture.name());
    RETURN_IF_ERROR(StageArchitecture(node, places, staging, architecture));
    SpreadListsForArgparse(spec, places.folder(), notify, architecture);
  }
  RETURN_IF_ERROR(ReadData(root, places, staging, notify, spec));
  const absl::Status planned = PlanSweep(spec).status();
  if (!planned.ok()) return LocatePlanError(planned, root, spec.data());
  return spec;
}

}  // namespace

absl::StatusOr<v1::SweepSpec> LoadSweepFile(const std::filesystem::path& path,
                                            data::Staging& staging, const data::Notify& notify) {
  ASSIGN_OR_RETURN(std::string bytes, ReadSweepBytes(path));
  absl::StatusOr<v1::SweepSpec> spec = Interpret(std::move(bytes), path, staging, notify);
  if (spec.ok()) return spec;
  const std::string_view hint = path.extension() == ".txt" ? kCorpusHint : "";
  return InFile(path, absl::InvalidArgumentError(absl::StrCat(spec.status().message(), hint)));
}

std::string SweepNameFor(const std::filesystem::path& file) {
  constexpr size_t kMaxBytes = 100;
  std::string stem = ToStorableText(file.stem().string(), kMaxBytes);
  absl::StripAsciiWhitespace(&stem);
  if (stem.empty() || !IsPrintable(stem)) return "sweep";
  // Digits alone would be taken for an id.
  return std::ranges::all_of(stem, absl::ascii_isdigit) ? "sweep-" + stem : stem;
}

}  // namespace fairsweep
