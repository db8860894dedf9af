#include "worker/trainer/data/dataset.h"

#include <algorithm>
#include <functional>

#include "common/architectures/conventions.h"
#include "worker/trainer/data/random_stream.h"

namespace fairsweep::trainer {

std::unique_ptr<Dataset> OpenDataset(const Run& run, const std::string& path) {
  if (run.classifies()) return std::make_unique<Examples>(path, run.shape());
  return std::make_unique<Corpus>(path, run.shape());
}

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

Examples::Examples(const std::string& path, const DataShape& shape, size_t max_marks)
    : file_(path, shape.vocabulary), context_(shape.context) {
  for (int64_t offset = 0; offset < file_.size(); offset = End(offset)) {
    Check(offset, shape.classes);
    if (size_ % stride_ == 0) {
      if (marks_.size() == max_marks) ThinMarks();
      marks_.push_back(offset);
    }
    kept_tokens_ += std::min(Length(offset), context_);
    ++size_;
  }
  if (size_ == 0) throw BadInput(path + " has no examples");
}

Batch Examples::Sample(uint64_t seed, int64_t step, int64_t count) const {
  const RandomStream epochs = RandomStream(seed).Fork("epochs");
  const auto size = static_cast<uint64_t>(size_);
  uint64_t place = static_cast<uint64_t>(step - 1) * static_cast<uint64_t>(count);
  Batch batch(count);
  for (Sequence& sequence : batch) {
    sequence = At(epochs.Fork(place / size).Shuffled(place % size, size_));
    ++place;
  }
  std::ranges::stable_sort(batch, std::greater(),
                           [](const Sequence& sequence) { return sequence.tokens.size(); });
  return batch;
}

Sequence Examples::Pick(int64_t index, int64_t count) const { return At(index * size_ / count); }

int64_t Examples::End(int64_t offset) const {
  return offset + kExampleHeaderBytes + Length(offset) * file_.token_bytes();
}

void Examples::Check(int64_t offset, int64_t classes) const {
  const auto refuse = [&](const std::string& cause) {
    throw BadInput("example " + std::to_string(size_ + 1) + " of " + file_.path() + ", at byte " +
                   std::to_string(offset) + ", " + cause);
  };
  if (offset + kExampleHeaderBytes > file_.size() || End(offset) > file_.size()) {
    refuse("runs past the end of the file");
  }
  if (Length(offset) == 0) refuse("has no tokens");
  if (Label(offset) >= classes) {
    refuse("has the label " + std::to_string(Label(offset)) + ", and the classes end at " +
           std::to_string(classes - 1));
  }
}

void Examples::ThinMarks() {
  const size_t kept = marks_.size() / 2;
  for (size_t i = 0; i < kept; ++i) marks_[i] = marks_[2 * i];
  marks_.resize(kept);
  stride_ *= 2;
}

Sequence Examples::At(int64_t index) const {
  int64_t offset = marks_[index / stride_];
  for (int64_t i = 0; i < index % stride_; ++i) offset = End(offset);
  Sequence sequence{
      .tokens = file_.Tokens(offset + kExampleHeaderBytes, std::min(Length(offset), context_)),
      .targets = {Label(offset)}};
  sequence.tokens.back() = file_.Tokens(End(offset) - file_.token_bytes(), 1).front();
  return sequence;
}

}  // namespace fairsweep::trainer
