#include "absl/strings/str_cat.h"
#include "client/sweep_file/shapes.h"
#include "client/sweep_file/spec_reader.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/rpc/convert.h"

namespace fairsweep {
namespace {

// "1m" is as likely to mean thousandths as millions.
absl::StatusOr<double> ParseEnd(std::string_view text) {
  if (ParseReal(text).ok() && text.find_first_of("kKmMbB") != std::string_view::npos) {
    return absl::InvalidArgumentError(
        "K, M and B are for counts; write this in a form such as 3e-4");
  }
  return ParseReal(text);
}

absl::StatusOr<v1::Range> ReadRange(const Node& node, const std::string& what) {
  RETURN_IF_ERROR(ExpectMapping(node, what, "{log: [1e-4, 0.1]} or {choice: [a, b]}"));
  RETURN_IF_ERROR(ExpectKeys(node, {"log", "uniform", "int", "log_int", "choice"}));
  if (node.children.size() != 1) {
    return ErrorAt(node.line, absl::StrCat(what, ": give one range, as in {log: [1e-4, 0.1]}"));
  }
  const Node& values = node.children.front();
  v1::Range range;
  range.set_name(node.key);
  range.set_kind(*ParseEnum<v1::RangeKind>("range", values.key));
  if (range.kind() == v1::RANGE_KIND_CHOICE) {
    for (const Node& item :
         values.is(Node::Kind::kNull) ? std::span<const Node>() : ItemsOf(values)) {
      ASSIGN_OR_RETURN(*range.add_choices(), ReadValue(item, what));
    }
    return range;
  }
  if (!values.is(Node::Kind::kList) || values.children.size() != 2) {
    return ErrorAt(values.line, absl::StrCat(what, ".", values.key,
                                             ": give the range's two ends, as in [low, high]"));
  }
  const auto parse = values.key.ends_with("int") ? ParseReal : ParseEnd;
  ASSIGN_OR_RETURN(const double low, ReadWith(parse, values.children[0], what));
  ASSIGN_OR_RETURN(const double high, ReadWith(parse, values.children[1], what));
  range.set_low(low);
  range.set_high(high);
  return range;
}

absl::StatusOr<v1::SeedRange> ReadRounds(const Node& node) {
  if (node.is(Node::Kind::kMapping)) return ReadCountRange(node, "tuning.rounds");
  ASSIGN_OR_RETURN(const int32_t count, ReadInt32(node, "tuning.rounds"));
  v1::SeedRange rounds;
  rounds.set_min(count);
  rounds.set_max(count);
  return rounds;
}

}  // namespace

absl::Status ReadRanges(const Node& node, const std::string& what,
                        google::protobuf::RepeatedPtrField<v1::Range>& ranges) {
  RETURN_IF_ERROR(ExpectMapping(node, what, "{lr: {log: [1e-4, 0.1]}}"));
  for (const Node& entry : node.children) {
    ASSIGN_OR_RETURN(*ranges.Add(), ReadRange(entry, absl::StrCat(what, ".", entry.key)));
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::Tuning> ReadTuning(const Node& node) {
  RETURN_IF_ERROR(ExpectMapping(node, "tuning", "{trials: 27, rounds: {min: 3, max: 8}}"));
  RETURN_IF_ERROR(
      ExpectKeys(node, {"trials", "rounds", "seeds", "halving", "steps", "seed", "sampler"}));
  v1::Tuning tuning;
  for (const Node& entry : node.children) {
    if (entry.is(Node::Kind::kNull)) continue;
    const std::string what = "tuning." + entry.key;
    if (entry.key == "rounds") {
      ASSIGN_OR_RETURN(*tuning.mutable_rounds(), ReadRounds(entry));
    } else if (entry.key == "halving") {
      ASSIGN_OR_RETURN(const bool halving, ReadWith(ParseBoolean, entry, what));
      tuning.set_halving(halving);
    } else if (entry.key == "sampler") {
      ASSIGN_OR_RETURN(const std::string word, ReadScalar(entry, what));
      ASSIGN_OR_RETURN(const v1::Sampler sampler,
                       At(entry, what, ParseEnum<v1::Sampler>("sampler", word)));
      tuning.set_sampler(sampler);
    } else if (entry.key == "steps" || entry.key == "seed") {
      ASSIGN_OR_RETURN(const int64_t number, ReadWith(ParseInteger, entry, what));
      entry.key == "steps" ? tuning.set_steps(number) : tuning.set_seed(number);
    } else {
      ASSIGN_OR_RETURN(const int32_t count, ReadInt32(entry, what));
      entry.key == "trials" ? tuning.set_trials(count) : tuning.set_seeds(count);
    }
  }
  return tuning;
}

}  // namespace fairsweep
