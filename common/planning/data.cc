#include "common/planning/data.h"

#include <array>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/architectures/conventions.h"
#include "common/architectures/family.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/selector.h"
#include "common/planning/setting_values.h"
#include "common/planning/values.h"
#include "google/protobuf/util/message_differencer.h"

namespace fairsweep {
namespace {

constexpr int64_t kMaxTokens = int64_t{1} << 56;  // Sizes in bytes then fit an int64_t.
constexpr int kMaxClasses = 100'000;
constexpr int kMaxCorruptedCopies = 32;

absl::Status CheckHash(const std::string& sha256, const SpecPath& path) {
  if (IsSha256Hex(sha256)) return absl::OkStatus();
  return SpecError(path, "sha256 must be 64 lower-case hexadecimal digits");
}

absl::Status CheckTokenFile(const v1::TokenFile& file, const v1::Data& data, const SpecPath& path) {
  if (file.token_count() <= 0) return SpecError(path, "the corpus is missing or empty");
  RETURN_IF_ERROR(CheckHash(file.sha256(), path));
  if (file.token_count() > kMaxTokens || file.example_count() < 0 ||
      file.example_count() > file.token_count() ||
      (file.example_count() > 0) != data.has_classification()) {
    return SpecError(path, "its counts of tokens and examples do not suit the task");
  }
  const int64_t size = file.token_count() * TokenBytes(data.vocabulary()) +
                       file.example_count() * kExampleHeaderBytes;
  if ((file.size_bytes() == 0 ? file.token_count() : file.size_bytes()) == size) {
    return absl::OkStatus();
  }
  return SpecError(path, absl::StrCat("size_bytes must be ", size, " for these counts"));
}

absl::Status CheckTestSplit(const v1::Data& data) {
  const SpecPath path{"data", "test"};
  RETURN_IF_ERROR(CheckTokenFile(data.test(), data, path));
  const bool is_train = data.test().sha256() == data.train().sha256();
  if (!is_train && data.test().sha256() != data.valid().sha256()) return absl::OkStatus();
  return SpecError(path, absl::StrCat("it has the same tokens as '", is_train ? "train" : "valid",
                                      "', so it would test nothing new; give other data, or none"));
}

absl::StatusOr<int64_t> ResolveVocabulary(const v1::Data& data) {
  constexpr int64_t kBytes = 256;
  constexpr int64_t kGpt2 = 50'257;
  if (data.vocabulary() == 0 && data.tokenizer() == "gpt2") return kGpt2;
  if (data.tokenizer() == "bytes") {
    if (data.vocabulary() == 0 || data.vocabulary() == kBytes) return kBytes;
    return absl::InvalidArgumentError("the vocabulary of bytes is 256");
  }
  if (data.vocabulary() >= 1 && data.vocabulary() <= kMaxVocabulary) return data.vocabulary();
  return absl::InvalidArgumentError(
      absl::StrCat("the vocabulary must be from 1 to ", kMaxVocabulary));
}

absl::Status CheckClassification(const v1::Data& data) {
  const v1::Classification& task = data.classification();
  if (task.labels_size() < 2 || task.labels_size() > kMaxClasses) {
    return SpecError({"data", "label"}, absl::StrCat("there must be from 2 to ", kMaxClasses,
                                                     " labels, not ", task.labels_size()));
  }
  for (const std::string& label : task.labels()) {
    RETURN_IF_ERROR(Located({"data", "label"}, ReadText(TextValue(label))).status());
  }
  for (const auto& [split, share] :
       {std::pair{"valid", task.majority_share()}, {"test", task.test_majority_share()}}) {
    if (const bool is_share = share >= 0 && share <= 1; !is_share) {  // False for NaN.
      return SpecError({"data", split}, "majority_share must be from 0 to 1");
    }
  }
  const SpecPath path{"corruption"};
  if (task.corrupted_size() > kMaxCorruptedCopies) {
    return SpecError(path, absl::StrCat("it is over the limit of ", kMaxCorruptedCopies, " rates"));
  }
  double last_rate = 0;
  std::set<std::string> names;
  for (const v1::CorruptedCopy& copy : task.corrupted()) {
    const bool rises = copy.rate() > last_rate && copy.rate() <= 1;  // False for NaN.
    if (!rises || !names.insert(CorruptedAccuracyName(copy.rate())).second) {
      return SpecError(path, "the rates must rise, from above 0 up to 100%");
    }
    last_rate = copy.rate();
    RETURN_IF_ERROR(CheckTokenFile(copy.file(), data, path));
    if (copy.has_test_file() != data.has_test()) {
      return SpecError(path,
                       "each rate needs a copy of the test split, if and only if there is one");
    }
    if (data.has_test()) RETURN_IF_ERROR(CheckTokenFile(copy.test_file(), data, path));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Data> ResolveData(v1::Data data) {
  const SpecPath path{"data", "tokenizer"};
  if (data.tokenizer().empty()) data.set_tokenizer("bytes");
  const std::array<std::string, 4> tokenizers{"bytes", "chars", "wordpiece", "gpt2"};
  ASSIGN_OR_RETURN(*data.mutable_tokenizer(),
                   Located(path, ReadChoice(TextValue(data.tokenizer()), "tokenizer", tokenizers)));
  ASSIGN_OR_RETURN(const int64_t vocabulary, Located(path, ResolveVocabulary(data)));
  data.set_vocabulary(vocabulary);
  if (absl::StrContains(data.alphabet(), '\0')) {
    return SpecError(path, "the alphabet holds a NUL character");
  }
  RETURN_IF_ERROR(CheckTokenFile(data.train(), data, {"data", "train"}));
  RETURN_IF_ERROR(CheckTokenFile(data.valid(), data, {"data", "valid"}));
  if (data.has_test()) RETURN_IF_ERROR(CheckTestSplit(data));
  if (data.has_classification()) RETURN_IF_ERROR(CheckClassification(data));
  return data;
}

absl::Status ResolveDataSets(v1::SweepSpec& spec) {
  constexpr int kMostDataSets = 200;
  if (spec.datasets().empty()) return absl::OkStatus();
  if (spec.datasets_size() > kMostDataSets) {
    return SpecError({"data"},
                     absl::StrCat("it is over the limit of ", kMostDataSets, " data sets"));
  }
  const auto kind_of = [](const v1::Data& data) {
    std::vector<double> rates;
    for (const v1::CorruptedCopy& copy : data.classification().corrupted()) {
      rates.push_back(copy.rate());
    }
    return std::tuple(data.has_classification(), data.has_test(), rates);
  };
  v1::Axis axis;
  axis.set_name(kDatasetAxis);
  std::set<std::string> names;
  std::map<std::string, std::string> names_by_content;
  for (v1::Data& data : *spec.mutable_datasets()) {
    const SpecPath path{"data", data.name()};
    ASSIGN_OR_RETURN(*data.mutable_name(), Located(path, ReadLabel(data.name())));
    ASSIGN_OR_RETURN(data, Located(path, ResolveData(data)));
    if (!names.insert(data.name()).second) return SpecError(path, "this name is used twice");
    if (const auto [twin, is_new] = names_by_content.emplace(DataConfig(data).dump(), data.name());
        !is_new) {
      return SpecError(path, absl::StrCat("it is the same data as ", Quote(twin->second),
                                          ", and would count twice"));
    }
    if (kind_of(data) != kind_of(spec.datasets(0))) {
      return SpecError(
          path,
          absl::StrCat(
              "it differs from ", Quote(spec.datasets(0).name()),
              " in `task`, in `corruption` or in having a `test`, so their metrics would differ"));
    }
    *axis.add_values() = LiteralValue(data.name());
  }
  *spec.mutable_data() = spec.datasets(0);
  const auto given = std::ranges::find(spec.grid(), kDatasetAxis, &v1::Axis::name);
  if (given != spec.grid().end() &&
      google::protobuf::util::MessageDifferencer::Equals(*given, axis)) {
    return absl::OkStatus();
  }
  if (given != spec.grid().end() || spec.recipe().fields().contains(kDatasetAxis)) {
    return SpecError({given == spec.grid().end() ? "recipe" : "grid", kDatasetAxis},
                     "the names under `data` make this axis; leave it out here");
  }
  *spec.add_grid() = std::move(axis);
  std::rotate(spec.mutable_grid()->pointer_begin(), spec.mutable_grid()->pointer_end() - 1,
              spec.mutable_grid()->pointer_end());
  return absl::OkStatus();
}

const v1::Data& DataCalled(const v1::SweepSpec& spec, const std::string* name) {
  const auto found =
      std::ranges::find(spec.datasets(), name == nullptr ? "" : *name, &v1::Data::name);
  return found == spec.datasets().end() ? spec.data() : *found;
}

HeldOutSplit::HeldOutSplit(const v1::Data& data, bool is_test)
    : is_test(is_test),
      examples((is_test ? data.test() : data.valid()).example_count()),
      majority_share(is_test ? data.classification().test_majority_share()
                             : data.classification().majority_share()) {}

std::string HeldOutSplit::Name(std::string_view metric) const {
  return is_test ? TestName(metric) : std::string(metric);
}

absl::Status CheckBlob(const v1::Blob& blob, const SpecPath& path) {
  if (blob.size_bytes() < 0) return SpecError(path, "a size cannot be negative");
  return CheckHash(blob.sha256(), path);
}

absl::Status CheckContext(const v1::Data& data, int64_t context) {
  if (data.has_classification()) return absl::OkStatus();  // Examples are padded.
  for (const auto& [key, file] :
       {std::pair{"train", &data.train()}, std::pair{"valid", &data.valid()},
        std::pair{"test", &data.test()}}) {
    if (file->sha256().empty() || file->token_count() > context) continue;
    return SpecError(
        data.name().empty() ? SpecPath{"data", key} : SpecPath{"data", data.name(), key},
        absl::StrCat("the corpus has ", Plural(file->token_count(), "token"),
                     ", which is shorter than one window of ", context + 1,
                     " (context + 1); use more text or a smaller context"));
  }
  return absl::OkStatus();
}

nlohmann::json DataConfig(const v1::Data& data) {
  nlohmann::json config{{"tokenizer", data.tokenizer()},
                        {"vocabulary", data.vocabulary()},
                        {"train", {{"sha256", data.train().sha256()}}},
                        {"valid", {{"sha256", data.valid().sha256()}}}};
  if (data.has_test()) config["test"] = {{"sha256", data.test().sha256()}};
  if (data.has_classification()) config["classes"] = data.classification().labels_size();
  for (const v1::CorruptedCopy& copy : data.classification().corrupted()) {
    config["corrupted"].push_back({{"rate", copy.rate()}, {"sha256", copy.file().sha256()}});
    if (data.has_test()) config["corrupted"].back()["test"]["sha256"] = copy.test_file().sha256();
  }
  return config;
}

}  // namespace fairsweep
