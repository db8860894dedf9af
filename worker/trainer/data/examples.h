#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worker/trainer/data/dataset.h"
#include "worker/trainer/data/token_file.h"

namespace fairsweep::trainer {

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
