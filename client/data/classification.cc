#include <functional>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "client/data/corruption.h"
#include "client/data/examples.h"
#include "client/data/prepare.h"
#include "client/data/sources.h"
#include "client/input/document.h"
#include "client/tokenizers/tokenizer.h"
#include "common/base/status_macros.h"
#include "common/planning/values.h"

namespace fairsweep::data {
namespace {

using tokenizers::Token;
using tokenizers::Tokenizer;
using tokenizers::Tokens;

struct Split {
  std::vector<Example> train;
  std::vector<Example> valid;
  Labels labels;
};

// A split other than `train`, which gave the labels.
absl::StatusOr<std::vector<Example>> ReadHeldOut(const Files& files, const Columns& columns,
                                                 const Labels& labels, const Notify& notify) {
  ASSIGN_OR_RETURN(std::vector<Example> examples, ReadExamples(files, columns, notify));
  RETURN_IF_ERROR(labels.CheckKnown(examples, files));
  return examples;
}

absl::StatusOr<Split> ReadSplit(const Sources& sources, const Columns& columns,
                                const Notify& notify) {
  const SpecPath train{"data", "train"};
  const SpecPath valid{"data", "valid"};
  Split split;
  ASSIGN_OR_RETURN(split.train, Located(train, ReadExamples(sources.train, columns, notify)));
  ASSIGN_OR_RETURN(split.labels, Located(train, Labels::Of(split.train, sources.train)));
  split.labels.PointOutRare(split.train, sources.train, notify);
  if (sources.valid.empty()) {
    ASSIGN_OR_RETURN(split.valid, Located(train, split.labels.HoldOut(split.train)));
    return split;
  }
  ASSIGN_OR_RETURN(split.valid,
                   Located(valid, ReadHeldOut(sources.valid, columns, split.labels, notify)));
  return split;
}

std::string AlphabetOfExamples(const Split& split) {
  tokenizers::Alphabet alphabet;
  for (const Example& example : split.train) alphabet.Add(example.text);
  for (const Example& example : split.valid) alphabet.Add(example.text);
  return alphabet.ToString();
}

// The tokens of a text, with this noise.
using Corrupter = std::function<Tokens(const std::string&, const Noise&)>;

absl::StatusOr<Corrupter> CharacterCorrupter(Tokenizer& tokenizer, const v1::Data& data) {
  std::string letters;
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    if (data.tokenizer() != "chars" || absl::StrContains(data.alphabet(), letter)) {
      letters += letter;
    }
  }
  if (letters.empty()) {
    return absl::InvalidArgumentError(
        "the texts have no letter from a to z, so 'chars' has no token for one; write "
        "`corruption_unit: token`");
  }
  return [&tokenizer, letters](const std::string& text, const Noise& noise) {
    return tokenizer.Encode(noise.Corrupt(text, letters));
  };
}

absl::StatusOr<Corrupter> TokenCorrupter(Tokenizer& tokenizer) {
  Tokens choices;
  for (Token token = 0; token < tokenizer.vocabulary(); ++token) {
    if (!tokenizer.IsSpecial(token)) choices.push_back(token);
  }
  if (choices.empty()) return absl::InvalidArgumentError("the vocabulary has nothing but markers");
  return [&tokenizer, choices](const std::string& text, const Noise& noise) {
    Tokens tokens = tokenizer.Encode(text);
    noise.Corrupt(tokens, choices);
    return tokens;
  };
}

// Writes sets of examples as token files.
struct Writer {
  absl::StatusOr<v1::TokenFile> Stage(const std::vector<Example>& examples,
                                      const Corrupter& corrupt = nullptr, double rate = 0) const {
    ASSIGN_OR_RETURN(Spool spool, Spool::Create());
    std::string packed;
    for (size_t index = 0; index < examples.size(); ++index) {
      const Example& example = examples[index];
      Tokens tokens =
          corrupt ? corrupt(example.text, {index, rate}) : tokenizer->Encode(example.text);
      tokenizer->Frame(tokens);
      AppendExample(labels->IdOf(example.label), tokens, tokenizer->vocabulary(), packed);
      if (packed.size() >= kBlobPieceBytes) {
        RETURN_IF_ERROR(spool.Append(std::exchange(packed, {})));
      }
    }
    RETURN_IF_ERROR(spool.Append(packed));
    ASSIGN_OR_RETURN(const v1::Blob blob, staging->Add(spool.Slice(0, spool.size())));
    return DescribeTokenFile(blob, tokenizer->vocabulary(), std::ssize(examples));
  }

  const Labels* labels;
  Tokenizer* tokenizer;
  Staging* staging;
};

absl::StatusOr<std::vector<Example>> ReadTest(const Files& files, const Columns& columns,
                                              const v1::Data& data, const Labels& labels,
                                              const Notify& notify) {
  ASSIGN_OR_RETURN(std::vector<Example> examples, ReadHeldOut(files, columns, labels, notify));
  if (data.tokenizer() != "chars") return examples;
  for (const Example& example : examples) {
    const absl::Status known = CheckCharacters(example.text, data.alphabet());
    if (!known.ok()) return InFile(files[example.file], ErrorAt(example.line, known.message()));
  }
  return examples;
}

}  // namespace

absl::StatusOr<v1::Data> StageClassification(const Sources& sources, const ClassificationTask& task,
                                             Staging& staging, const Notify& notify) {
  ASSIGN_OR_RETURN(const Split split, ReadSplit(sources, task.columns, notify));
  v1::Data data;
  data.set_tokenizer(sources.tokenizer.name);
  if (data.tokenizer() == "chars") data.set_alphabet(AlphabetOfExamples(split));
  ASSIGN_OR_RETURN(const auto tokenizer, LoadTokenizer(sources.tokenizer, data.alphabet()));
  data.set_vocabulary(tokenizer->vocabulary());

  const Writer writer{&split.labels, tokenizer.get(), &staging};
  ASSIGN_OR_RETURN(*data.mutable_train(), Located({"data", "train"}, writer.Stage(split.train)));
  ASSIGN_OR_RETURN(*data.mutable_valid(), Located({"data", "valid"}, writer.Stage(split.valid)));
  v1::Classification& classes = *data.mutable_classification();
  std::vector<Example> test;
  if (!sources.test.empty()) {
    const SpecPath path{"data", "test"};
    ASSIGN_OR_RETURN(
        test, Located(path, ReadTest(sources.test, task.columns, data, split.labels, notify)));
    ASSIGN_OR_RETURN(*data.mutable_test(), Located(path, writer.Stage(test)));
    classes.set_test_majority_share(split.labels.MajorityShare(test));
  }
  classes.mutable_labels()->Assign(split.labels.names().begin(), split.labels.names().end());
  classes.set_majority_share(split.labels.MajorityShare(split.valid));
  if (task.rates.empty()) return data;

  const SpecPath path{"corruption"};
  ASSIGN_OR_RETURN(const Corrupter corrupt, Located(path, task.unit == CorruptionUnit::kChar
                                                              ? CharacterCorrupter(*tokenizer, data)
                                                              : TokenCorrupter(*tokenizer)));
  for (const double rate : task.rates) {
    v1::CorruptedCopy& copy = *classes.add_corrupted();
    copy.set_rate(rate);
    ASSIGN_OR_RETURN(*copy.mutable_file(), Located(path, writer.Stage(split.valid, corrupt, rate)));
    if (!data.has_test()) continue;
    ASSIGN_OR_RETURN(*copy.mutable_test_file(), Located(path, writer.Stage(test, corrupt, rate)));
  }
  return data;
}

}  // namespace fairsweep::data
