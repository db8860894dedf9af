#include "client/input/sweep_file.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/input/document.h"
#include "client/input/source_error.h"
#include "client/input/spec_reader.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/plan.h"
#include "common/planning/spec_error.h"

namespace fairsweep {
namespace {

constexpr size_t kMaxSweepFileBytes = size_t{1} << 20;
constexpr size_t kMaxDefaultNameBytes = 100;
constexpr std::string_view kCorpusHint =
    "\nIf this is a corpus, `fairsweep init` writes a sweep file for it.";

// The size is checked while reading, since the file may be a pipe.
absl::StatusOr<std::string> ReadSweepBytes(const std::filesystem::path& path) {
  std::string bytes;
  const absl::Status read = ReadFileInPieces(path, [&](std::string_view piece) {
    bytes.append(piece);
    if (bytes.size() <= kMaxSweepFileBytes) return absl::OkStatus();
    return InFile(path, ErrorAt(1, absl::StrCat("a sweep file holds at most 1 MiB", kCorpusHint)));
  });
  if (read.ok()) return bytes;
  return StartsWithLocation(read) ? read : absl::InvalidArgumentError(read.message());
}

absl::Status LocatePlanError(const absl::Status& error, const Node& root, const Corpora& corpora) {
  SpecPath path = PathOf(error);
  std::string cause(error.message());
  if (corpora.held_out && path.size() >= 2 && path[0] == "data") {
    // The user wrote one file, and would not recognise the sizes of its parts.
    absl::StrAppend(&cause, " (with no 'valid', the last 5% of the ",
                    corpora.train.size() + corpora.valid.size(), " tokens of 'train' is held out)");
    path = {"data", "train"};
  }
  return ErrorAt(LineOf(root, path), cause);
}

absl::StatusOr<SweepFile> Interpret(std::string bytes, const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const Node root, ParseDocument(std::move(bytes)));
  SweepFile file;
  ASSIGN_OR_RETURN(file.spec, ReadSpec(root, SweepNameFor(path)));
  ASSIGN_OR_RETURN(file.corpora, ReadCorpora(root, path.parent_path()));
  *file.spec.mutable_data() = DescribeCorpora(file.corpora);
  const absl::Status planned = PlanSweep(file.spec).status();
  if (!planned.ok()) return LocatePlanError(planned, root, file.corpora);
  return file;
}

}  // namespace

absl::StatusOr<SweepFile> LoadSweepFile(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(std::string bytes, ReadSweepBytes(path));
  absl::StatusOr<SweepFile> file = Interpret(std::move(bytes), path);
  if (file.ok()) return file;
  const std::string_view hint = path.extension() == ".txt" ? kCorpusHint : "";
  return InFile(path, absl::InvalidArgumentError(absl::StrCat(file.status().message(), hint)));
}

std::string SweepNameFor(const std::filesystem::path& file) {
  std::string stem = ToStorableText(file.stem().string(), kMaxDefaultNameBytes);
  absl::StripAsciiWhitespace(&stem);
  if (stem.empty() || !IsPrintable(stem)) return "sweep";
  // Digits alone would be taken for an id.
  return std::ranges::all_of(stem, absl::ascii_isdigit) ? "sweep-" + stem : stem;
}

}  // namespace fairsweep
