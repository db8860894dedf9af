#include "client/tokenizers/subword.h"

#include <algorithm>
#include <functional>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/input/text_file.h"
#include "common/base/status_macros.h"

namespace fairsweep::tokenizers {

Subword::Subword(const Vocabulary& vocabulary) : size_(vocabulary.size) {
  for (const std::string& text : vocabulary.special) {
    markers_.push_back({text, vocabulary.tokens.at(text)});
    starts_marker_.set(static_cast<uint8_t>(text.front()));
  }
  std::ranges::sort(markers_, std::greater(), [](const Marker& m) { return m.text.size(); });
}

void Subword::Feed(std::string_view piece, Tokens& tokens) {
  held_.append(piece);
  Scan(/*more=*/true, tokens);
}

void Subword::Finish(Tokens& tokens) {
  Scan(/*more=*/false, tokens);
  FinishPlain(tokens);
}

bool Subword::IsSpecial(Token token) const {
  return std::ranges::find(markers_, token, &Marker::token) != markers_.end();
}

void Subword::Scan(bool more, Tokens& tokens) {
  const std::string_view text = held_;
  size_t plain = 0;
  size_t at = 0;
  while (at < text.size()) {
    const std::string_view rest = text.substr(at);
    const auto marker =
        !starts_marker_[static_cast<uint8_t>(rest.front())]
            ? markers_.end()
            : std::ranges::find_if(markers_, [&](const Marker& m) {
                return rest.starts_with(m.text) || (more && m.text.starts_with(rest));
              });
    if (marker == markers_.end()) {
      ++at;
      continue;
    }
    if (rest.size() < marker->text.size()) break;
    FeedPlain(text.substr(plain, at - plain), tokens);
    FinishPlain(tokens);
    tokens.push_back(marker->token);
    at += marker->text.size();
    plain = at;
  }
  FeedPlain(text.substr(plain, at - plain), tokens);
  held_.erase(0, at);
}

absl::StatusOr<std::string> ReadVocabularyText(const std::filesystem::path& path) {
  constexpr uintmax_t kMaxBytes = uintmax_t{256} << 20;
  std::error_code error;  // Reading reports it.
  if (file_size(path, error) > kMaxBytes && !error) {
    return BadFile(path, "is too large to be a tokenizer's file");
  }
  std::string text;
  RETURN_IF_ERROR(ReadUtf8File(path, [&](std::string_view piece) {
    text.append(piece);
    return absl::OkStatus();
  }));
  std::ranges::replace(text, '\r', '\n');
  absl::StripTrailingAsciiWhitespace(&text);
  if (text.empty()) return BadFile(path, "is empty");
  return text;
}

absl::Status BadFile(const std::filesystem::path& path, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(path.string(), " ", cause));
}

}  // namespace fairsweep::tokenizers
