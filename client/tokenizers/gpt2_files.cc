#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/input/encoding.h"
#include "client/tokenizers/gpt2.h"
#include "client/tokenizers/subword.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/base/utf8.h"

namespace fairsweep::tokenizers {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::array<std::pair<const char*, const char*>, 4> kUsualNames{
    {{"vocab.json", "merges.txt"},
     {"encoder.json", "vocab.bpe"},
     {"gpt2-vocab.json", "gpt2-merges.txt"},
     {"gpt2-encoder.json", "gpt2-vocab.bpe"}}};
constexpr const char* kEndOfText = "<|endoftext|>";
constexpr uint64_t kMaxToken = (uint64_t{1} << 24) - 1;

absl::StatusOr<Json> ReadJson(const fs::path& file) {
  ASSIGN_OR_RETURN(const std::string text, ReadVocabularyText(file));
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    return BadFile(file, absl::StrCat("is not valid JSON on line ", LineAt(text, error.byte)));
  } catch (const Json::out_of_range&) {
    return BadFile(file, "holds a number that is too large");
  }
}

// Null unless `json` is an object that has `key`.
const Json& Member(const Json& json, const char* key) {
  static const Json kNull;
  const auto found = json.find(key);
  return found == json.end() ? kNull : *found;
}

// Gathers a tokenizer from its files. Its errors complete a sentence that starts with the file.
class Builder {
 public:
  absl::Status AddToken(const std::string& text, const Json& id) {
    if (!id.is_number_unsigned() || id.get<uint64_t>() > kMaxToken) {
      return Refuse("does not give ", Quote(text), " a whole number from 0 to ", kMaxToken);
    }
    vocabulary_.tokens[text] = id.get<Token>();
    vocabulary_.size = std::max(vocabulary_.size, id.get<int64_t>() + 1);
    return absl::OkStatus();
  }

  absl::Status AddVocabulary(const Json& tokens) {
    if (!tokens.is_object()) return Refuse(R"(should map tokens to ids, as in {"!": 0, ...})");
    for (const auto& [text, id] : tokens.items()) RETURN_IF_ERROR(AddToken(text, id));
    // The files spell a byte that prints as its Latin-1 character, and the others from U+0100 on.
    char32_t next_stand_in = 0x100;
    for (char32_t byte = 0; byte < 0x100; ++byte) {
      const bool prints = (byte > ' ' && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
      std::string text;
      AppendUtf8(prints ? byte : next_stand_in++, text);
      const auto found = vocabulary_.tokens.find(text);
      if (found == vocabulary_.tokens.end()) {
        return Refuse("lacks the token ", Quote(text), ", so it does not cover all 256 bytes");
      }
      pairs_.bytes[byte] = found->second;
    }
    return absl::OkStatus();
  }

  // `place` tells where in the file it stands.
  absl::Status AddMerge(std::string_view line, std::string_view place) {
    std::vector<std::string> parts =
        absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (parts.size() != 2) return Refuse("has ", Quote(line), place, ", which is not two tokens");
    parts.push_back(parts[0] + parts[1]);
    Tokens tokens;
    for (const std::string& part : parts) {
      const auto found = vocabulary_.tokens.find(part);
      if (found == vocabulary_.tokens.end()) {
        return Refuse("merges ", Quote(line), place, ", but the vocabulary lacks ", Quote(part));
      }
      tokens.push_back(found->second);
    }
    pairs_.merges[{tokens[0], tokens[1]}] = {next_rank_++, tokens[2]};
    return absl::OkStatus();
  }

  absl::Status AddMergeLines(std::string_view text) {
    int number = 0;
    for (const std::string_view line : absl::StrSplit(text, '\n')) {
      ++number;
      const std::string_view bare = absl::StripAsciiWhitespace(line);
      if (bare.empty() || bare.starts_with("#version")) continue;
      RETURN_IF_ERROR(AddMerge(bare, absl::StrCat(" on line ", number)));
    }
    return absl::OkStatus();
  }

  // Hugging Face's tokenizer.json.
  absl::Status AddWhole(const Json& json) {
    const Json& model = Member(json, "model");
    const Json& splitter = Member(json, "pre_tokenizer");
    if (!Member(model, "merges").is_array() || Member(model, "ignore_merges") == true ||
        !Member(json, "normalizer").is_null() || Member(splitter, "type") != "ByteLevel" ||
        Member(splitter, "add_prefix_space") == true || Member(splitter, "use_regex") == false) {
      return Refuse("is not GPT-2's kind of tokenizer: byte-level BPE with GPT-2's pattern, ",
                    "no normalizer and no prefix space");
    }
    RETURN_IF_ERROR(AddVocabulary(Member(model, "vocab")));
    for (const Json& merge : Member(model, "merges")) {
      std::string line;  // Older files have "a b", and newer ones ["a", "b"].
      for (const Json& part : merge) {
        if (part.is_string()) {
          absl::StrAppend(&line, line.empty() ? "" : " ", part.get<std::string>());
        }
      }
      RETURN_IF_ERROR(AddMerge(line, ""));
    }
    for (const Json& added : Member(json, "added_tokens")) RETURN_IF_ERROR(AddMarker(added));
    return absl::OkStatus();
  }

  std::unique_ptr<Tokenizer> Finish() && {
    if (vocabulary_.tokens.emplace(kEndOfText, vocabulary_.size).second) ++vocabulary_.size;
    vocabulary_.special.emplace_back(kEndOfText);
    return std::make_unique<Gpt2>(vocabulary_, std::move(pairs_));
  }

 private:
  static absl::Status Refuse(const auto&... words) {
    return absl::InvalidArgumentError(absl::StrCat(words...));
  }

  absl::Status AddMarker(const Json& added) {
    const Json& content = Member(added, "content");
    if (!content.is_string() || content.get_ref<const std::string&>().empty()) {
      return Refuse("has an added token with no text");
    }
    const std::string& text = vocabulary_.special.emplace_back(content.get<std::string>());
    for (const char* flag : {"lstrip", "rstrip", "single_word"}) {
      if (Member(added, flag) != true) continue;
      return Refuse("sets ", flag, " for ", Quote(text), ", which GPT-2's tokenizer does not");
    }
    return AddToken(text, Member(added, "id"));
  }

  Vocabulary vocabulary_;
  BytePairs pairs_;
  uint32_t next_rank_ = 0;
};

absl::Status In(const fs::path& file, const absl::Status& status) {
  return status.ok() ? status : BadFile(file, status.message());
}

}  // namespace

absl::StatusOr<std::vector<fs::path>> FindGpt2Files(const fs::path& place) {
  std::error_code error;
  const bool is_folder = is_directory(status(place, error));
  if (error) return BadFile(place, absl::StrCat("cannot be read: ", error.message()));
  const fs::path folder = is_folder ? place : place.parent_path();
  for (const auto& [vocabulary, merges] : kUsualNames) {
    if (!is_folder && place.filename() != vocabulary && place.filename() != merges) continue;
    if (exists(folder / vocabulary, error) && exists(folder / merges, error)) {
      return std::vector{folder / vocabulary, folder / merges};
    }
  }
  const fs::path whole = is_folder ? folder / "tokenizer.json" : place;
  if (whole.filename().string().ends_with("tokenizer.json") && exists(whole, error)) {
    return std::vector{whole};
  }
  return BadFile(place,
                 "is not a folder with vocab.json and merges.txt, encoder.json and vocab.bpe, or "
                 "tokenizer.json");
}

absl::StatusOr<std::unique_ptr<Tokenizer>> LoadGpt2(const std::vector<fs::path>& files) {
  Builder builder;
  ASSIGN_OR_RETURN(const Json json, ReadJson(files[0]));
  if (files.size() == 1) {
    RETURN_IF_ERROR(In(files[0], builder.AddWhole(json)));
  } else {
    RETURN_IF_ERROR(In(files[0], builder.AddVocabulary(json)));
    ASSIGN_OR_RETURN(const std::string merges, ReadVocabularyText(files[1]));
    RETURN_IF_ERROR(In(files[1], builder.AddMergeLines(merges)));
  }
  return std::move(builder).Finish();
}

}  // namespace fairsweep::tokenizers
