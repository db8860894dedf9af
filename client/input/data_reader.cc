#include "client/input/data_reader.h"

#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/input/corpus.h"
#include "client/input/shapes.h"
#include "client/input/source_error.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

absl::Status CheckTokenizer(const Node& node) {
  const bool has_file = node.is(Node::Kind::kMapping) && node.children.size() == 1;
  std::string name = has_file ? node.children[0].key : "";
  if (!has_file) {
    ASSIGN_OR_RETURN(name, ReadScalar(node, "data.tokenizer"));
  }
  const std::string lower = absl::AsciiStrToLower(absl::StripAsciiWhitespace(name));
  if (lower == "chars" || lower == "wordpiece" || lower == "gpt2") {
    return NotSupported(node, absl::StrCat("the tokenizer ", Quote(name)));
  }
  if (lower != "bytes") {
    return ErrorAt(node.line, UnknownName("tokenizer", name, std::vector<std::string>{"bytes"}));
  }
  return ReadScalar(node, "data.tokenizer").status();
}

std::filesystem::path Resolve(std::string_view path, const std::filesystem::path& folder) {
  const char* home = std::getenv("HOME");
  if (path.starts_with("~/") && home != nullptr) return absl::StrCat(home, path.substr(1));
  return folder / path;
}

absl::StatusOr<std::string> ReadTokens(const Node& node, const std::filesystem::path& folder) {
  const std::string what = absl::StrCat("data.", node.key);
  if (node.is(Node::Kind::kList)) return NotSupported(node, what + ": a list of files");
  if (node.Find("url") != nullptr || absl::StrContains(node.text, "://")) {
    return NotSupported(node, what + ": a URL");
  }
  ASSIGN_OR_RETURN(const std::string path, ReadScalar(node, what));
  if (path.empty()) return ErrorAt(node.line, what + ": the path is empty");
  absl::StatusOr<std::string> tokens = ReadCorpus(Resolve(path, folder));
  if (!tokens.ok()) return ErrorAt(node.line, absl::StrCat(what, ": ", tokens.status().message()));
  return tokens;
}

v1::TokenFile DescribeTokens(std::string_view tokens) {
  v1::TokenFile file;
  file.set_sha256(Sha256Hex(tokens));
  file.set_token_count(static_cast<int64_t>(tokens.size()));
  return file;
}

}  // namespace

absl::StatusOr<Corpora> ReadCorpora(const Node& root, const std::filesystem::path& folder) {
  const Node* data = root.Find("data");
  if (data == nullptr) {
    return ErrorAt(root.line, "'data' is missing; add `data: {train: corpus.txt}`");
  }
  RETURN_IF_ERROR(ExpectMapping(*data, "data", "{train: corpus.txt}"));
  RETURN_IF_ERROR(ExpectKeys(*data, {"train", "valid", "tokenizer"}, {"text", "label"}));
  if (const Node* tokenizer = FindGiven(*data, "tokenizer")) {
    RETURN_IF_ERROR(CheckTokenizer(*tokenizer));
  }
  const Node* train = data->Find("train");
  if (train == nullptr) return ErrorAt(data->line, "data: 'train' is missing");

  Corpora corpora;
  ASSIGN_OR_RETURN(corpora.train, ReadTokens(*train, folder));
  if (const Node* valid = FindGiven(*data, "valid")) {
    ASSIGN_OR_RETURN(corpora.valid, ReadTokens(*valid, folder));
    return corpora;
  }
  const size_t kept = corpora.train.size() - HeldOutTokens(corpora.train.size());
  corpora.valid = corpora.train.substr(kept);
  corpora.train.resize(kept);
  corpora.held_out = true;
  return corpora;
}

v1::Data DescribeCorpora(const Corpora& corpora) {
  v1::Data data;
  data.set_tokenizer("bytes");
  *data.mutable_train() = DescribeTokens(corpora.train);
  *data.mutable_valid() = DescribeTokens(corpora.valid);
  return data;
}

}  // namespace fairsweep
