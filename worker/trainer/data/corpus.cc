#include "worker/trainer/data/corpus.h"

#include <vector>

#include "worker/trainer/data/random_stream.h"

namespace fairsweep::trainer {

Corpus::Corpus(const std::string& path, const DataShape& shape)
    : file_(path, shape.vocabulary),
      tokens_(file_.size() / file_.token_bytes()),
      context_(shape.context) {
  if (file_.size() % file_.token_bytes() != 0) {
    throw BadInput(path + " has " + std::to_string(file_.size()) + " bytes, and each token of " +
                   "this vocabulary takes " + std::to_string(file_.token_bytes()));
  }
  if (tokens_ <= context_) {
    throw BadInput(path + " has " + std::to_string(tokens_) + " tokens, and one window takes " +
                   std::to_string(context_ + 1));
  }
}

Batch Corpus::Sample(uint64_t seed, int64_t step, int64_t count) const {
  Batch batch;
  batch.reserve(count);
  for (const int64_t start : SampleStarts(seed, step, count)) batch.push_back(SequenceAt(start));
  return batch;
}

std::vector<int64_t> Corpus::SampleStarts(uint64_t seed, int64_t step, int64_t count) const {
  const RandomStream stream = RandomStream(seed).Fork("batches").Fork(step);
  std::vector<int64_t> starts(count);
  for (int64_t i = 0; i < count; ++i) starts[i] = stream.Below(i, tokens_ - context_);
  return starts;
}

Sequence Corpus::Pick(int64_t index, int64_t count) const {
  return SequenceAt(index * size() / count * context_);
}

std::vector<int64_t> Corpus::Window(int64_t start) const {
  return file_.Tokens(start * file_.token_bytes(), context_ + 1);
}

Sequence Corpus::SequenceAt(int64_t start) const {
  const std::vector<int64_t> window = Window(start);
  return {.tokens = {window.begin(), window.end() - 1},
          .targets = {window.begin() + 1, window.end()}};
}

}  // namespace fairsweep::trainer
