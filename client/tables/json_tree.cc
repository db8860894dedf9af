#include "client/tables/json_tree.h"

#include <algorithm>
#include <array>
#include <istream>
#include <nlohmann/json.hpp>
#include <streambuf>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/input/document.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::tables {
namespace {

using Json = nlohmann::json;

constexpr size_t kMaxDepth = 32;
constexpr size_t kMaxCauseBytes = 200;

std::string_view SkipSpaceAndComments(std::string_view text) {
  while ((text = absl::StripLeadingAsciiWhitespace(text)).starts_with("//")) {
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
  return text;
}

std::string QuotePythonNumbers(std::string_view text) {
  constexpr std::array<std::string_view, 3> kWords{"NaN", "Infinity", "-Infinity"};
  std::string json;
  json.reserve(text.size());
  bool in_string = false;
  while (!text.empty()) {
    const auto* word = std::ranges::find_if(
        kWords, [&](std::string_view w) { return !in_string && text.starts_with(w); });
    if (word != kWords.end()) {
      absl::StrAppend(&json, "\"", *word, "\"");
      text.remove_prefix(word->size());
      continue;
    }
    in_string = text[0] != '\n' && in_string != (text[0] == '"');
    const std::string_view next = text.substr(0, in_string && text[0] == '\\' ? 2 : 1);
    json.append(next);
    text.remove_prefix(next.size());
  }
  return json;
}

// Feeds the parser, and knows how far it has read.
class Source : public std::streambuf {
 public:
  explicit Source(std::string& text) : counted_(text.data()) {
    setg(text.data(), text.data(), text.data() + text.size());
  }

  bool done() const { return SkipSpaceAndComments({gptr(), egptr()}).empty(); }

  // Of the last character but one, since the parser looks one past a number.
  int Line() {
    for (; counted_ + 1 < gptr(); ++counted_) line_ += *counted_ == '\n' ? 1 : 0;
    return line_;
  }

 private:
  const char* counted_;
  int line_ = 1;
};

// The library's own tree would not do: it has no lines, and respells numbers.
class NodeBuilder final : public Json::json_sax_t {
 public:
  explicit NodeBuilder(Source& source) : source_(source) {}

  const absl::Status& status() const { return status_; }
  const Node& root() const { return open_[0].children[0]; }

  bool null() override { return Add(Node::Kind::kNull, ""); }
  bool boolean(bool value) override { return Add(Node::Kind::kScalar, value ? "true" : "false"); }
  bool number_integer(int64_t value) override { return AddScalar(absl::StrCat(value)); }
  bool number_unsigned(uint64_t value) override { return AddScalar(absl::StrCat(value)); }
  bool number_float(double, const std::string& text) override { return AddScalar(text); }
  bool string(std::string& text) override { return AddScalar(text); }
  bool binary(Json::binary_t&) override { return false; }
  bool start_object(size_t) override { return Open(Node::Kind::kMapping); }
  bool end_object() override { return Close(); }
  bool start_array(size_t) override { return Open(Node::Kind::kList); }
  bool end_array() override { return Close(); }

  bool key(std::string& text) override {
    key_ = text;
    return true;
  }

  bool parse_error(size_t, const std::string&, const Json::exception& error) override {
    // The library's own line numbers start again with each value.
    std::string_view cause = error.what();
    for (const std::string_view lead : {"] ", " - "}) {
      if (const size_t at = cause.find(lead); at != std::string_view::npos) {
        cause.remove_prefix(at + lead.size());
      }
    }
    return Fail(absl::StrCat("not valid JSON: ", ToStorableText(cause, kMaxCauseBytes)));
  }

 private:
  Node Make(Node::Kind kind, std::string text) {
    return {kind, source_.Line(), std::exchange(key_, ""), std::move(text)};
  }

  bool Add(Node::Kind kind, std::string text) {
    open_.back().children.push_back(Make(kind, std::move(text)));
    return true;
  }

  bool AddScalar(std::string text) { return Add(Node::Kind::kScalar, std::move(text)); }

  bool Open(Node::Kind kind) {
    if (open_.size() > kMaxDepth) {
      return Fail(absl::StrCat("lists and objects are nested over ", kMaxDepth, " deep"));
    }
    open_.push_back(Make(kind, ""));
    return true;
  }

  bool Close() {
    Node node = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(node));
    return true;
  }

  bool Fail(std::string_view cause) {
    status_ = ErrorAt(source_.Line(), cause);
    return false;
  }

  Source& source_;
  // The lists and objects whose end has not come, under one that receives the root.
  std::vector<Node> open_ = std::vector<Node>(1);
  std::string key_;
  absl::Status status_;
};

}  // namespace

bool LooksLikeJson(std::string_view text) {
  text = SkipSpaceAndComments(text);
  if (!text.starts_with('[')) return text.starts_with('{');
  // A title may start with a bracket too.
  text = SkipSpaceAndComments(text.substr(1));
  return text.empty() || absl::StrContains("{[]", text[0]);
}

absl::Status ParseJsonValues(std::string_view text,
                             absl::FunctionRef<absl::Status(const Node&, bool alone)> take) {
  std::string json = QuotePythonNumbers(text);
  Source source(json);
  std::istream stream(&source);
  for (bool first = true; !source.done(); first = false) {
    NodeBuilder builder(source);
    Json::sax_parse(stream, &builder, Json::input_format_t::json, /*strict=*/false,
                    /*ignore_comments=*/true);
    RETURN_IF_ERROR(builder.status());
    RETURN_IF_ERROR(take(builder.root(), first && source.done()));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep::tables
