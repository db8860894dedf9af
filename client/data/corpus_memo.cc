#include "client/data/corpus_memo.h"

#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/data/cache.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"

namespace fairsweep::data {
namespace {

// Raise it with any change that gives a text other tokens.
constexpr int kTokenizingVersion = 1;
constexpr const char* kFolder = "corpora";

std::string Stamp(const std::filesystem::path& file) {
  std::error_code ignored;  // Such a file cannot be read, so nothing is remembered of it.
  const std::string path = canonical(file, ignored);
  return absl::StrCat(path.size(), ":", path, " ", file_size(file, ignored), " ",
                      last_write_time(file, ignored).time_since_epoch().count(), "\n");
}

}  // namespace

CorpusMemo::CorpusMemo(const Sources& sources, std::optional<SharedFolder> shared)
    : shared_(std::move(shared)) {
  if (!shared_) return;
  Sha256 hash;
  hash.Update(
      absl::StrCat(kTokenizingVersion, " ", shared_->share_above(), " ", sources.tokenizer.name));
  for (const Files* files :
       {&sources.tokenizer.files, &sources.train, &sources.valid, &sources.test}) {
    hash.Update("\n");
    for (const std::filesystem::path& file : *files) hash.Update(Stamp(file));
  }
  key_ = hash.Finish();
}

std::optional<v1::Data> CorpusMemo::Recall() const {
  const absl::StatusOr<std::filesystem::path> memo = CachePath(kFolder, key_);
  v1::Data data;
  if (!shared_ || !memo.ok() || !data.ParseFromString(ReadFile(*memo).value_or(""))) {
    return std::nullopt;
  }
  const auto is_there = [&](const v1::TokenFile& file) {
    return shared_->SizeOf(file.sha256()) == file.size_bytes();
  };
  if (!is_there(data.train()) || !is_there(data.valid())) return std::nullopt;
  if (data.has_test() && !is_there(data.test())) return std::nullopt;
  return data;
}

absl::Status CorpusMemo::Remember(const v1::Data& data) const {
  if (!data.train().shared()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::filesystem::path memo, CachePath(kFolder, key_));
  return WriteToCache(memo, [&](const ByteSink& sink) { return sink(data.SerializeAsString()); });
}

}  // namespace fairsweep::data
