#include <algorithm>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/data/download.h"
#include "client/data/prepare.h"
#include "client/data/sources.h"
#include "client/input/encoding.h"
#include "client/input/text_file.h"
#include "client/tokenizers/tokenizer.h"
#include "common/architectures/conventions.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/values.h"
#include "common/rpc/shared_folder.h"

namespace fairsweep::data {
namespace {

// What a corpus became in the shared folder, kept in the user's cache under the tokenizer and the
// path, size and time of change of every file. Make it before the files are read, so that a change
// meanwhile is seen next time.
class CorpusMemo {
 public:
  CorpusMemo(const Sources& sources, std::optional<SharedFolder> shared);

  // Nothing unless both token files are still in the shared folder.
  std::optional<v1::Data> Recall() const;

  // Does nothing for data that is not shared.
  absl::Status Remember(const v1::Data& data) const;

 private:
  std::optional<SharedFolder> shared_;
  std::string key_;
};

// Raise it with any change that gives a text other tokens.
constexpr int kTokenizingVersion = 2;
constexpr const char* kFolder = "corpora";

std::string Stamp(const std::filesystem::path& file) {
  std::error_code ignored;  // Such a file cannot be read, so nothing is remembered of it.
  const std::string path = canonical(file, ignored);
  return absl::StrCat(path.size(), ":", path, " ", file_size(file, ignored), " ",
                      last_write_time(file, ignored).time_since_epoch().count(), "\n");
}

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

using tokenizers::Tokenizer;

int64_t TotalBytes(const Files& files) {
  int64_t total = 0;
  for (const std::filesystem::path& file : files) {
    std::error_code error;  // Reading reports it.
    const auto size = static_cast<int64_t>(file_size(file, error));
    total += error ? 0 : size;
  }
  return total;
}

// Under `bytes`, a model would train on an archive without complaint, and learn nothing.
void PointOutBinary(const Files& files, const Notify& notify) {
  std::string note;
  int64_t others = 0;
  for (const std::filesystem::path& file : files) {
    std::string_view format;
    ReadFileInPieces(file, [&](std::string_view start) {
      format = BinaryFormat(start);
      if (format.empty() && absl::StrContains(DecodeText(std::string(start)).value_or(""), '\0')) {
        format = kNoKnownText;
      }
      return absl::CancelledError();
    }).IgnoreError();  // Tokenizing reports a file that cannot be read.
    if (format.empty()) continue;
    if (note.empty()) {
      note = absl::StrCat(file.string(), " is ", format, ", and its bytes are taken as they are; ",
                          "for the text in it, ",
                          format == kNoKnownText ? "save it as UTF-8" : "unpack it first");
    } else {
      ++others;
    }
  }
  if (others > 0) absl::StrAppend(&note, ". See also ", Plural(others, "other file"));
  if (!note.empty()) notify(note);
}

// Adds the characters of `files` to `alphabet`.
absl::Status Gather(const Files& files, tokenizers::Alphabet& alphabet) {
  for (const std::filesystem::path& file : files) {
    RETURN_IF_ERROR(ReadUtf8File(file, [&](std::string_view piece) {
      alphabet.Add(piece);
      return absl::OkStatus();
    }));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> AlphabetOf(const Sources& sources) {
  tokenizers::Alphabet alphabet;
  for (const auto& [key, files] :
       {std::pair{"train", &sources.train}, std::pair{"valid", &sources.valid}}) {
    const absl::Status read = Gather(*files, alphabet);
    if (!read.ok()) return SpecError({"data", key}, read.message());
  }
  return alphabet.ToString();
}

absl::Status CheckTestCharacters(const Files& files, std::string_view alphabet) {
  for (const std::filesystem::path& file : files) {
    tokenizers::Alphabet own;
    RETURN_IF_ERROR(Gather({file}, own));
    if (const absl::Status known = CheckCharacters(own.ToString(), alphabet); !known.ok()) {
      return absl::InvalidArgumentError(absl::StrCat(file.string(), ": ", known.message()));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Spool> Tokenize(const Files& files, Tokenizer& tokenizer, const Staging& staging) {
  // UTF-16 grows by half at most on its way to UTF-8, and a byte makes about one token at most.
  ASSIGN_OR_RETURN(Spool spool, staging.NewSpool(TotalBytes(files) * 3 / 2 *
                                                 TokenBytes(tokenizer.vocabulary())));
  tokenizers::Tokens tokens;
  std::string packed;
  const auto flush = [&] {
    packed.clear();
    AppendTokens(tokens, tokenizer.vocabulary(), packed);
    tokens.clear();
    RETURN_IF_ERROR(staging.CheckRoom(spool.size() - HeldOutTokens(spool.size())));
    return spool.Append(packed);
  };
  const auto read = tokenizer.needs_utf8() ? ReadUtf8File : ReadTextFile;
  for (const std::filesystem::path& file : files) {
    RETURN_IF_ERROR(read(file, [&](std::string_view piece) {
      tokenizer.Feed(piece, tokens);
      return flush();
    }));
  }
  tokenizer.Finish(tokens);
  RETURN_IF_ERROR(flush());
  if (spool.size() > 0) return spool;
  return absl::InvalidArgumentError(
      files.size() == 1 ? files[0].string() + " is empty"
                        : absl::StrCat("all ", Plural(std::ssize(files), "file"), " are empty"));
}

// The tokens of one split, before they are staged.
struct Part {
  const char* key;
  v1::TokenFile* file;
  ByteSource content;
  int64_t bytes;
};

Part PartOf(const char* key, v1::TokenFile* file, const Spool& spool, int64_t begin, int64_t end) {
  return {key, file, spool.Slice(begin, end), end - begin};
}

// The parts point into `data`.
absl::StatusOr<std::vector<Part>> TokenizeSplits(const Sources& sources, Tokenizer& tokenizer,
                                                 const Staging& staging, v1::Data& data) {
  ASSIGN_OR_RETURN(const Spool train,
                   Located({"data", "train"}, Tokenize(sources.train, tokenizer, staging)));
  const int width = TokenBytes(tokenizer.vocabulary());
  const int64_t cut =
      train.size() - (sources.valid.empty() ? HeldOutTokens(train.size() / width) * width : 0);
  std::vector parts{PartOf("train", data.mutable_train(), train, 0, cut)};
  const auto add = [&](const char* key, const Files& files, v1::TokenFile* file) -> absl::Status {
    ASSIGN_OR_RETURN(const Spool spool,
                     Located({"data", key}, Tokenize(files, tokenizer, staging)));
    parts.push_back(PartOf(key, file, spool, 0, spool.size()));
    return absl::OkStatus();
  };
  if (sources.valid.empty()) {
    parts.push_back(PartOf("valid", data.mutable_valid(), train, cut, train.size()));
  } else {
    RETURN_IF_ERROR(add("valid", sources.valid, data.mutable_valid()));
  }
  if (!sources.test.empty()) RETURN_IF_ERROR(add("test", sources.test, data.mutable_test()));
  return parts;
}

absl::StatusOr<v1::Data> Stage(const Sources& sources, Staging& staging) {
  v1::Data data;
  data.set_tokenizer(sources.tokenizer.name);
  if (data.tokenizer() == "chars") {
    ASSIGN_OR_RETURN(*data.mutable_alphabet(), AlphabetOf(sources));
    const absl::Status known = CheckTestCharacters(sources.test, data.alphabet());
    if (!known.ok()) return SpecError({"data", "test"}, known.message());
  }
  ASSIGN_OR_RETURN(const auto tokenizer, LoadTokenizer(sources.tokenizer, data.alphabet()));
  data.set_vocabulary(tokenizer->vocabulary());
  ASSIGN_OR_RETURN(const auto parts, TokenizeSplits(sources, *tokenizer, staging, data));
  // All or none, so that what is remembered is all there.
  const bool share =
      !std::ranges::all_of(parts, [&](const Part& part) { return staging.FitsBlob(part.bytes); });
  for (const Part& part : parts) {
    ASSIGN_OR_RETURN(const v1::Blob blob,
                     Located({"data", part.key}, staging.Add(part.content, share)));
    *part.file = DescribeTokenFile(blob, data.vocabulary());
  }
  return data;
}

}  // namespace

absl::StatusOr<v1::Data> StageCorpus(const Sources& sources, Staging& staging,
                                     const Notify& notify) {
  constexpr int64_t kSlowBytes = 200'000'000;
  int64_t bytes = 0;
  for (const Files* files : {&sources.train, &sources.valid, &sources.test}) {
    PointOutBinary(*files, notify);
    bytes += TotalBytes(*files);
  }
  const CorpusMemo memo(sources, staging.shared());
  if (std::optional<v1::Data> known = memo.Recall()) return *std::move(known);
  if (bytes >= kSlowBytes) {
    notify(absl::StrCat("tokenizing ", bytes / 1'000'000, " MB of text"));
  }
  ASSIGN_OR_RETURN(v1::Data data, Stage(sources, staging));
  if (const absl::Status kept = memo.Remember(data); !kept.ok()) {
    notify(absl::StrCat("the corpus will be tokenized again next time: ", kept.message()));
  }
  return data;
}

}  // namespace fairsweep::data
