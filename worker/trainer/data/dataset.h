#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "worker/trainer/data/token_file.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

struct Sequence {
  std::vector<int64_t> tokens;   // From 1 to the context.
  std::vector<int64_t> targets;  // The token after each, or one label.

  bool operator==(const Sequence&) const = default;
};
using Batch = std::vector<Sequence>;

// A token file, read as sequences. Reading throws BadInput for an id past the vocabulary.
class Dataset {
 public:
  virtual ~Dataset() = default;

  // The batch of one step, from 1, with its longest sequences first. The model plays no part, so
  // every cell with this seed sees the same data.
  virtual Batch Sample(uint64_t seed, int64_t step, int64_t count) const = 0;

  // The sequences that a full evaluation scores; at least one.
  virtual int64_t size() const = 0;
  // Number `index` of `count` evenly spaced ones among them; so size() gives them all.
  virtual Sequence Pick(int64_t index, int64_t count) const = 0;

  // In tokens, without padding.
  virtual double MeanLength() const = 0;
};

// As running text or as labelled examples, whichever the run's family learns from. Throws BadInput.
std::unique_ptr<Dataset> OpenDataset(const Run& run, const std::string& path);

// Running text, read as windows of context + 1 tokens. All but a window's last token are inputs,
// and all but its first are targets.
class Corpus final : public Dataset {
 public:
  // Throws BadInput if the file cannot be read or is shorter than a window.
  Corpus(const std::string& path, const DataShape& shape);

  // Windows drawn uniformly, with replacement.
  Batch Sample(uint64_t seed, int64_t step, int64_t count) const override;

  // The windows that start at multiples of the context: no token is a target twice.
  int64_t size() const override { return (tokens_ - 1) / context_; }
  Sequence Pick(int64_t index, int64_t count) const override;

  double MeanLength() const override { return static_cast<double>(context_); }

  // Where the windows of Sample() start, in tokens.
  std::vector<int64_t> SampleStarts(uint64_t seed, int64_t step, int64_t count) const;
  std::vector<int64_t> Window(int64_t start) const;
  const TokenFile& file() const { return file_; }

 private:
  Sequence SequenceAt(int64_t start) const;

  TokenFile file_;
  int64_t tokens_;
  int64_t context_;
};

// Labelled examples. One that is longer than the context keeps its first context - 1 tokens and its
// last, which for WordPiece is [SEP].
class Examples final : public Dataset {
 public:
  // Throws BadInput if the file cannot be read, is empty or cut short, or has an empty example or a
  // label past the classes. It notes where at most `max_marks` examples start, an even number, and
  // finds the others from those.
  Examples(const std::string& path, const DataShape& shape, size_t max_marks = size_t{1} << 20);

  // Each epoch is a new shuffle of all the examples. A batch may span two.
  Batch Sample(uint64_t seed, int64_t step, int64_t count) const override;

  int64_t size() const override { return size_; }
  Sequence Pick(int64_t index, int64_t count) const override;

  double MeanLength() const override {
    return static_cast<double>(kept_tokens_) / static_cast<double>(size_);
  }

 private:
  // Of the example that starts at `offset`.
  int64_t Label(int64_t offset) const { return file_.Uint32(offset); }
  int64_t Length(int64_t offset) const { return file_.Uint32(offset + 4); }
  int64_t End(int64_t offset) const;
  void Check(int64_t offset, int64_t classes) const;

  void ThinMarks();
  Sequence At(int64_t index) const;

  TokenFile file_;
  int64_t context_;
  int64_t size_ = 0;
  int64_t kept_tokens_ = 0;
  std::vector<int64_t> marks_;  // The offsets of examples 0, stride_, 2 · stride_ and so on.
  int64_t stride_ = 1;
};

}  // namespace fairsweep::trainer
